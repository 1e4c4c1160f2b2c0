"""The room in which a tag's note is written up as a draft, beside its papers."""
