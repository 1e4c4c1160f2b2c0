"""What a LaTeX document cites, with LaTeX itself as the judge where it is installed."""

import os
import re
import shutil
import subprocess
from itertools import pairwise

import pytest

from reader.system import FormatError, limits
from reader.writing.documents.citations import read_citations
from reader.writing.documents.source_files import SourceFiles
from tests.writing.documents import latex, meant, read, saved, sure

NATBIB = {
    "main.tex": latex(
        r"""
\cite{y1} \citep*[see][p.~{[3]}]{y2, y3} \Citet {y4} \citealp[e.g.][and \citealt{y5}]{y6}
\citeauthor*{y7}\citeyearpar{y8} \nocite{y9} \citetext{priv.\ comm.; \citealp{y10}}
\citep{y11, % n1,
  % n2,
  y12,%
  y13}
\citep
  [p. 3]
  {y14} 50\% \cite{y15} a\\% \cite{n3}
\url{http://example.org/a%20b} \cite{y16} \verb|\cite{n4}%| \cite{y17} \verb*+\input{n5}+
\begin{verbatim}
\cite{n6} { \end{document}
\end{verbatim}
\begin{comment}
\cite{n7}
\end{comment}
\begin{aside} \cite{n8}
\end{aside}
\iffalse \cite{n9} \ifx\a\b \cite{n10} \else $a \iff b$ \fi \cite{n11} \else \cite{y18} \fi
\iftrue \cite{y19} \else \cite{n12} \fi \if0 \cite{n13} \fi
\iflong \cite{y20} \else \cite{n14} \fi \longfalse \iflong \cite{n15} \fi
\see{y21} \see[p. 2]{y22} \alias{y23} \old[4]{y24} \both{y25}{n16} \method \hide{\cite{n17}}
\red{a \red{\cite{y27}}} \cite{\ours} \modern*{y30} \frompackage{y31} \texttt{\string\cite{n19}}
\begin{source}{y32} text \end{source}
\input{parts/a} \input parts/b \include{\parts/c} \import{parts/}{d} \subfile{parts/f}
\section{On \cite{y40}} \begin{description}\item[\cite{y41}] text\end{description}
\IfFileExists{absent}{\input{absent}}{} \InputIfFileExists{absent.cfg}{}{}
""",
        r"""
\usepackage{natbib,url,verbatim,import,subfiles,ours}
\citestyle{plain}\setcitestyle{round}\defcitealias{n20}{Paper I}
\newif\iflong \longtrue
\newcommand{\see}[2][]{(see \citealp[#1]{#2})} \newcommand\alias{\citep} \let\old\cite
\def\both#1#2{\citet{#1} #2} \newcommand{\method}{Ours~\cite{y26}} \newcommand{\hide}[1]{}
\newcommand{\unused}{\cite{n18}} \newcommand{\red}[1]{\emph{#1}} \newcommand{\ours}{y28,y29}
\NewDocumentCommand{\modern}{s O{} m}{\citep[#2]{#3}} \newcommand{\parts}{parts}
\newenvironment{aside}{\comment}{\endcomment} \newenvironment{source}[1]{\cite{#1}}{}
""",
    )
    + r"\cite{n21}",
    "ours.sty": r"\newcommand{\frompackage}[1]{\citet{#1}}",
    "parts/a.tex": "\\cite{y33} \\endinput \\cite{y34}\n\\cite{n22}",
    "parts/b.tex": "\\ifx\\guard\\undefined\\else\\endinput\\fi\n\\cite{y35}",
    "parts/c.tex": r"\cite{y36}",
    "parts/d.tex": r"\subimport{deep/}{e}",
    "parts/deep/e.tex": r"\cite{y37} \input{g}",
    "parts/deep/g.tex": r"\cite{y38}",
    "parts/f.tex": "\\documentclass[../main]{subfiles}\n"
    "\\begin{document}\\cite{y39}\\end{document}\n\\cite{n23}",
}
BIBLATEX = {
    "main.tex": latex(
        r"""
\autocite*[3]{y1} \Textcite{y2} \parencite[a][b]{y3} \footcite{y4} \smartcite{y5} \supercite{y6}
\cites(see)(and more)[a][b]{y7,y8}[c]{y9}{y10}. {n1} \Parencites{y11}
  {y12}

{n2} \volcite[see]{n3}[5]{y13} \pvolcites(a)(b){n4}[1]{y14}[c]{n5}{y15} \fullcite{y16}
\citetitle{y17} \citefield{y18}{title} \citename{y19}{author} \footfullcite{y20} \mine{y21}
\notecite[a]{y22} \citeurl{y23} \citedate{y24} \citereset {n6}
""",
        r"\usepackage{biblatex}\DeclareCiteCommand{\mine}{}{\printfield{title}}{}{}",
    )
}


@pytest.mark.parametrize("with_prose", [False, True])
@pytest.mark.parametrize("files", [NATBIB, BIBLATEX])
def test_the_keys_are_those_that_are_cited(tmp_path, files, with_prose):
    found = read(tmp_path, files, with_prose=with_prose)
    assert set(found.wanted) == sure(found) == meant(files)
    assert (found.problems, found.notices, found.is_whole) == ([], [], True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(("files", "package"), [(NATBIB, "subfiles"), (BIBLATEX, "biblatex")])
def test_latex_agrees_with_the_samples(tmp_path, files, package):
    if subprocess.run(["kpsewhich", f"{package}.sty"], capture_output=True).returncode:
        pytest.skip(f"needs {package}")
    saved(tmp_path, files)
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "main"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    written = "".join(p.read_text() for p in tmp_path.rglob("*") if p.suffix in (".aux", ".bcf"))
    lists = re.findall(r"(?:\\citation\{|<bcf:citekey[^>]*>)([^<}]*)", written)
    assert {key.strip() for keys in lists for key in keys.split(",")} == meant(files)


def test_other_packages_commands_and_unknown_ones(tmp_path):
    body = r"""\citeA<e.g.,>[p. 1]{y1} \shortciteNP{y2} \citeN{y3} \newcite{y4} \cite{y5,*y6}
        \textcquote[3]{y7}{some words} \lstinline|\cite{n1}| \citeOwn{own} \citecolor{blue}
        \ifthenelse{\boolean{a}}{\cite{y8}}{\cite{y9}} \ifdefined\a \cite{y10} \else \cite{y11} \fi
        \ifdefined\a \def\note#1{#1} \else \def\note#1{} \fi \note{\cite{y12}} \cite{} \cite{#1}
        \begin{lstlisting}[language=TeX] \cite{n2} \end{lstlisting}"""
    found = read(tmp_path, {"main.tex": latex(body, r"\ifundef\a{}{}") + r"\cite{n3}"})
    assert (sure(found), found.optional) == (meant({"": body}), {"own", "blue"})


def test_a_key_has_the_line_where_it_stands(tmp_path):
    body = "\\new{One.\n\nTwo \\cite{a,% why\n b}}\n\\begin{verbatim}\n\n\\end{verbatim}\\cite{c}"
    found = read(tmp_path, {"main.tex": latex(body, r"\newcommand{\new}[1]{\emph{#1}}")})
    assert {key: place.line for key, place in found.wanted.items()} == {"a": 5, "b": 6, "c": 9}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    body = "我们研究了梯度的潮汐排序方法 % \\cite{n1}\n并且证明了它不会发散\\cite{王2024}。"
    (tmp_path / "a.tex").write_bytes(latex(body).replace("\n", "\r\n").encode(encoding))
    found = read_citations([tmp_path / "a.tex"], None, SourceFiles())
    assert {key: place.line for key, place in found.wanted.items()} == {"王2024": 4}


def test_bad_inputs_are_named_with_their_places_and_the_rest_is_read(tmp_path):
    (tmp_path / "picture.tex").write_bytes(b"%PDF-1.5\n\0")
    files = {
        "main.tex": latex("\\input{a}\n\\input{absent}\n\\input{picture}\\cite{y1}"),
        "a.tex": "\\cite{y2}\n\\input{main}\\cite{y3} \\cite{n1",
    }
    found = read(tmp_path, files)
    assert (sure(found), found.is_whole) == (meant(files), False)
    assert [each.replace(f"{tmp_path}{os.sep}", "") for each in found.problems] == [
        "a.tex, line 2: main.tex includes itself, so it was read only once.",
        "a.tex, line 2: “{” is never closed.",
        "main.tex, line 4: There is no file “absent”.",
        "main.tex, line 5: picture.tex is not a text file, or it is damaged.",
    ]


def test_the_limits(tmp_path, monkeypatch):
    chain = {f"{n}.tex": f"\\cite{{k{n}}}\\input{{{n + 1}}}" for n in range(40)}
    found = read(tmp_path, chain)
    assert (len(found.wanted), "may be 30 deep" in found.problems[0]) == (31, True)
    monkeypatch.setattr(limits, "DOCUMENT_FILES", 5)
    assert "may have 5 files" in read(tmp_path, chain).problems[0]
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10)
    with pytest.raises(FormatError, match="may hold"):
        read(tmp_path, chain)


def test_macros_that_multiply_are_given_up(tmp_path):
    names = ["m" + "x" * n for n in range(40)]
    pairs = pairwise(names)
    preamble = "".join(f"\\def\\{a}#1{{\\{b}{{#1#1}}}}" for a, b in pairs) + r"\def\own{\own}"
    found = read(tmp_path, {"main.tex": latex(r"\own \m{abc} \cite{a}", preamble)})
    assert (sure(found), "Macros grow without end" in found.problems[0]) == ({"a"}, True)


def test_an_input_that_is_named_too_is_read_as_part_of_its_document(tmp_path):
    files = {"b/one.tex": r"\see{a}\input{b/two}", "b/two.tex": r"\cite{b}"}
    main = saved(tmp_path, {"main.tex": latex(r"\input{b/one}", r"\let\see\cite")} | files)
    found = read_citations([tmp_path / "b/one.tex", main, main], None, SourceFiles())
    assert (sure(found), len(found.documents)) == ({"a", "b"}, 1)


def test_a_subfile_has_the_main_files_preamble_and_does_not_stand_for_it(tmp_path):
    chapter = "\\documentclass[../main]{subfiles}\\begin{document}\\see{a}\\end{document}"
    files = {"b/one.tex": chapter, "main.tex": latex(r"\cite{b}", r"\let\see\cite")}
    assert sure(read(tmp_path, files)) == {"a"}
    assert sure(read_citations([tmp_path / name for name in files], None, SourceFiles())) == {
        "a",
        "b",
    }


def test_paragraphs_are_prose(tmp_path):
    body = r"""\section{Related work}\label{sec:a}
% a remark
Tidal \emph{sorting}~\citep{a} of gradi%
  ents, by Dr\'abkov\'a, takes $O(n)$ steps
\begin{equation} x = y \end{equation}
in 5\% of \ours{} runs~\cite{b}.

\input{more}"""
    files = {"main.tex": latex(body, r"\title{No}\def\ours{Reed}"), "more.tex": "\n``Moss'' grows."}
    found = read(tmp_path, files, with_prose=True)
    assert [(p.place.file.name, p.place.line, p.text, p.keys) for p in found.paragraphs] == [
        (
            "main.tex",
            5,
            "Tidal sorting of gradients, by Drábková, takes steps in 5% of Reed runs.",
            ["a", "b"],
        ),
        ("more.tex", 2, "“Moss” grows.", []),
    ]
