<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- This translation is model-written. After editing it, run: python -m tools.translations -->
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>reader</name>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Go</source>
      <translation>转到(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Note</source>
      <translation>笔记(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Paper</source>
      <translation>论文(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>(ed.)</source>
      <translation>（编）</translation>
    </message>
    <message>
      <source>(eds.)</source>
      <translation>（编）</translation>
    </message>
    <message>
      <source>.bib files that are kept current</source>
      <translation>自动更新的 .bib 文件</translation>
    </message>
    <message>
      <source>A PDF or picture here was changed or damaged, and was copied again from the sync folder. The changed file is kept as {path}.</source>
      <translation>这里有一个 PDF 或图片被改动或损坏，已从同步文件夹重新复制。改动过的文件保留为 {path}。</translation>
    </message>
    <message>
      <source>A background task was ended before it finished.</source>
      <translation>后台任务在完成前被终止。</translation>
    </message>
    <message>
      <source>A backup was restored on {computer}, and the changes since then were taken back here too. The history can undo that.</source>
      <translation>{computer} 上恢复了一份备份，此后的更改在这里也已撤回。可以在操作历史中撤销。</translation>
    </message>
    <message>
      <source>A comment can have {limit:,} characters at most.</source>
      <translation>一条批注最多 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>A complete copy…</source>
      <translation>完整副本…</translation>
    </message>
    <message>
      <source>A document may cite {limit:,} keys.</source>
      <translation>一个文档最多可引用 {limit:,} 个引用键。</translation>
    </message>
    <message>
      <source>A draft belongs to a tag. Tag its papers first ({key}).</source>
      <translation>草稿属于某个标签。请先给论文加上标签（{key}）。</translation>
    </message>
    <message>
      <source>A draft is Markdown, so these are printed as text: {names}</source>
      <translation>草稿使用 Markdown，以下内容会按普通文字输出：{names}</translation>
    </message>
    <message>
      <source>A draft is a tag’s note. Go to a tag first.</source>
      <translation>草稿是标签的笔记。请先进入一个标签。</translation>
    </message>
    <message>
      <source>A draft is the note of one tag. Name it, as in --query tag:thesis.</source>
      <translation>草稿是某一个标签的笔记。请指定该标签，例如 --query tag:thesis。</translation>
    </message>
    <message>
      <source>A draft is the note of one tag. Name it.</source>
      <translation>草稿是某一个标签的笔记。请指定该标签。</translation>
    </message>
    <message>
      <source>A draft is written to a file, with its .bib beside it. Name one.</source>
      <translation>草稿要写入文件，.bib 会放在它旁边。请指定一个文件。</translation>
    </message>
    <message>
      <source>A folder of PDFs, with their highlights</source>
      <translation>PDF 文件夹，带高亮</translation>
    </message>
    <message>
      <source>A follow begins with its last week, and is checked once a day. Its papers wait in New until you read, dismiss or clear them.</source>
      <translation>关注后先获取最近一周的论文，之后每天检查一次。论文会留在“新论文”中，直到你读过、忽略或清除它们。</translation>
    </message>
    <message>
      <source>A marked area</source>
      <translation>标记的区域</translation>
    </message>
    <message>
      <source>A model to translate and answer</source>
      <translation>用于翻译和问答的模型</translation>
    </message>
    <message>
      <source>A paper cannot be merged with itself.</source>
      <translation>论文不能与自身合并。</translation>
    </message>
    <message>
      <source>A paper needs a title.</source>
      <translation>论文必须有标题。</translation>
    </message>
    <message>
      <source>A pasted title, DOI, arXiv id or address finds its paper.</source>
      <translation>粘贴标题、DOI、arXiv 编号或链接，即可找到对应论文。</translation>
    </message>
    <message>
      <source>A phrase, the start of a word</source>
      <translation>完整短语、词的前缀</translation>
    </message>
    <message>
      <source>A quote is never closed, or the file is cut off.</source>
      <translation>引号未闭合，或文件不完整。</translation>
    </message>
    <message>
      <source>A search on arXiv can have at most {limit:,} characters.</source>
      <translation>arXiv 搜索内容不能超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>A tab, or a PDF from the list, opens on this side. {key} goes to the other.</source>
      <translation>选择标签页或列表中的 PDF，会在这一侧打开。按 {key} 切换到另一侧。</translation>
    </message>
    <message>
      <source>A table shows {count} columns. Hide one.</source>
      <translation>对比表最多显示 {count} 列，请先隐藏一列。</translation>
    </message>
    <message>
      <source>A tag is longer than {limit} characters.</source>
      <translation>有标签超过 {limit} 个字符。</translation>
    </message>
    <message>
      <source>A tag needs a name.</source>
      <translation>标签名称不能为空。</translation>
    </message>
    <message>
      <source>About Abstract Reader</source>
      <translation>关于 Abstract Reader</translation>
    </message>
    <message>
      <source>About {terms}</source>
      <translation>涉及 {terms}</translation>
    </message>
    <message>
      <source>About “{text}”</source>
      <translation>关于“{text}”</translation>
    </message>
    <message>
      <source>Abstract</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Abstracts</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Accept  (a)</source>
      <translation>接受（a）</translation>
    </message>
    <message>
      <source>Accept {count:,} sure {count:entry|entries}  (Shift+A)</source>
      <translation>接受 {count:,} 个有把握的条目（Shift+A）</translation>
    </message>
    <message>
      <source>Accepted</source>
      <translation>已接受</translation>
    </message>
    <message>
      <source>Actions and their keys</source>
      <translation>操作及其快捷键</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Add a column</source>
      <translation>添加列</translation>
    </message>
    <message>
      <source>Add a column first.</source>
      <translation>请先添加一列。</translation>
    </message>
    <message>
      <source>Add a column, such as “Method”. Each of its cells is a line “Method: …” in that paper’s note.</source>
      <translation>添加一列，例如“方法”。每个单元格就是该论文笔记中的一行“方法：…”。</translation>
    </message>
    <message>
      <source>Add a column…</source>
      <translation>添加列…</translation>
    </message>
    <message>
      <source>Add a conference or your Zotero library, drop a PDF here, or paste a DOI.</source>
      <translation>添加一届会议或你的 Zotero 文库，把 PDF 拖到这里，或粘贴 DOI。</translation>
    </message>
    <message>
      <source>Add a document…</source>
      <translation>添加文档…</translation>
    </message>
    <message>
      <source>Add a paper</source>
      <translation>添加论文</translation>
    </message>
    <message>
      <source>Add a paper by hand…</source>
      <translation>手动添加论文…</translation>
    </message>
    <message>
      <source>Add a tag</source>
      <translation>添加标签</translation>
    </message>
    <message>
      <source>Add a tag…</source>
      <translation>添加标签…</translation>
    </message>
    <message>
      <source>Add from the clipboard…</source>
      <translation>从剪贴板添加…</translation>
    </message>
    <message>
      <source>Add papers</source>
      <translation>添加论文</translation>
    </message>
    <message>
      <source>Add papers…</source>
      <translation>添加论文…</translation>
    </message>
    <message>
      <source>Add the tag</source>
      <translation>添加标签</translation>
    </message>
    <message>
      <source>Add the term’s English, and English papers match too.</source>
      <translation>为这个术语添加英文后，也能匹配英文论文。</translation>
    </message>
    <message>
      <source>Add to My papers</source>
      <translation>加入我的论文</translation>
    </message>
    <message>
      <source>Add to the applications menu</source>
      <translation>添加到应用程序菜单</translation>
    </message>
    <message>
      <source>Add to the glossary…</source>
      <translation>添加术语…</translation>
    </message>
    <message>
      <source>Add to the library</source>
      <translation>添加到文献库</translation>
    </message>
    <message>
      <source>Add to the note</source>
      <translation>追加到笔记</translation>
    </message>
    <message>
      <source>Add {count:,} conferences</source>
      <translation>添加 {count:,} 届会议</translation>
    </message>
    <message>
      <source>Add {count:,} papers</source>
      <translation>添加 {count:,} 篇论文</translation>
    </message>
    <message>
      <source>Added papers</source>
      <translation>添加的论文</translation>
    </message>
    <message>
      <source>Added {count:,} {count:paper|papers} to My papers.</source>
      <translation>已将 {count:,} 篇论文加入“我的论文”。</translation>
    </message>
    <message>
      <source>Added {path}</source>
      <translation>已添加 {path}</translation>
    </message>
    <message>
      <source>Added “{title}” to My papers.</source>
      <translation>已将“{title}”添加到“我的论文”。</translation>
    </message>
    <message>
      <source>Adding</source>
      <translation>正在添加</translation>
    </message>
    <message>
      <source>Adding…</source>
      <translation>正在添加…</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>All caught up</source>
      <translation>全部读完了</translation>
    </message>
    <message>
      <source>All colours</source>
      <translation>全部颜色</translation>
    </message>
    <message>
      <source>All columns…</source>
      <translation>所有列…</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All finished</source>
      <translation>全部读完</translation>
    </message>
    <message>
      <source>All interests</source>
      <translation>全部兴趣</translation>
    </message>
    <message>
      <source>All keys</source>
      <translation>快捷键一览</translation>
    </message>
    <message>
      <source>All papers</source>
      <translation>全部论文</translation>
    </message>
    <message>
      <source>All tags</source>
      <translation>全部标签</translation>
    </message>
    <message>
      <source>All the words, in any field or note</source>
      <translation>包含所有词，不限字段，含笔记</translation>
    </message>
    <message>
      <source>All {count:,} in your library</source>
      <translation>{count:,} 篇都已在文献库中</translation>
    </message>
    <message>
      <source>All {count:,} notes on tags…</source>
      <translation>全部 {count:,} 条标签笔记…</translation>
    </message>
    <message>
      <source>All {count:,} papers get this tag, which makes them a view in the sidebar.</source>
      <translation>全部 {count:,} 篇论文都会加上此标签，并成为侧栏中的一个视图。</translation>
    </message>
    <message>
      <source>All {count:,} tags</source>
      <translation>全部 {count:,} 个标签</translation>
    </message>
    <message>
      <source>Also there, but apart: {computers}</source>
      <translation>也在此文件夹中，但互不相通：{computers}</translation>
    </message>
    <message>
      <source>An Obsidian export is a folder. Name one to write it to.</source>
      <translation>导出到 Obsidian 需要指定一个文件夹。</translation>
    </message>
    <message>
      <source>An action, a view, a tag or one of my papers</source>
      <translation>操作、视图、标签或我的论文</translation>
    </message>
    <message>
      <source>An assistant that speaks the Model Context Protocol (MCP) can search and read this library. Add this to its list of MCP servers.</source>
      <translation>支持模型上下文协议（MCP）的助手可以搜索和阅读这个文献库。请把下面的配置加入它的 MCP 服务器列表。</translation>
    </message>
    <message>
      <source>An earlier state has some things that this one lacks. To go back to it, restore {path}</source>
      <translation>较早的状态中有一些内容是此状态所没有的。要回到该状态，请恢复 {path}</translation>
    </message>
    <message>
      <source>An undo could no longer bring back {count:,} {count:PDF|PDFs}.</source>
      <translation>将有 {count:,} 个 PDF 无法再通过撤销找回。</translation>
    </message>
    <message>
      <source>Another</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Another column has this name.</source>
      <translation>已有同名的列。</translation>
    </message>
    <message>
      <source>Another computer has been in {folder}, but its files cannot be read yet.</source>
      <translation>另一台电脑用过 {folder}，但它的文件暂时无法读取。</translation>
    </message>
    <message>
      <source>Another download from arXiv is running. Try again when it has ended.</source>
      <translation>另一个 arXiv 下载正在进行，请待其结束后重试。</translation>
    </message>
    <message>
      <source>Another file…</source>
      <translation>其他文件…</translation>
    </message>
    <message>
      <source>Another library, on {computers}, syncs through {folder}.</source>
      <translation>{computers} 上的另一个文献库也通过“{folder}”同步。</translation>
    </message>
    <message>
      <source>Another tag’s name merges the two, and “a/b” puts it inside “a”.</source>
      <translation>改成另一个标签的名称会合并两者；改成“a/b”会把它放到“a”之下。</translation>
    </message>
    <message>
      <source>Another, or Enter to finish</source>
      <translation>继续添加，或按 Enter 结束</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>回答</translation>
    </message>
    <message>
      <source>Any step can be undone. Later ones stay.</source>
      <translation>任何一步都可以撤销，之后的操作不受影响。</translation>
    </message>
    <message>
      <source>As imported</source>
      <translation>保持导入时的写法</translation>
    </message>
    <message>
      <source>Ask</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Ask Semantic Scholar</source>
      <translation>查询 Semantic Scholar</translation>
    </message>
    <message>
      <source>Ask Semantic Scholar for its references…</source>
      <translation>向 Semantic Scholar 查询它的参考文献…</translation>
    </message>
    <message>
      <source>Ask Semantic Scholar for the papers that cite it…</source>
      <translation>向 Semantic Scholar 查询引用它的论文…</translation>
    </message>
    <message>
      <source>Ask a question of up to {limit:,} characters.</source>
      <translation>请输入问题，最多 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>Ask a question, describe a paper or paste an abstract: the closest come first.</source>
      <translation>也可以提问、描述一篇论文或粘贴摘要：最接近的排在最前。</translation>
    </message>
    <message>
      <source>Ask about the paper</source>
      <translation>就这篇论文提问</translation>
    </message>
    <message>
      <source>Ask about the selection</source>
      <translation>就所选内容提问</translation>
    </message>
    <message>
      <source>Ask about the whole paper</source>
      <translation>改为就全文提问</translation>
    </message>
    <message>
      <source>Ask about this paper</source>
      <translation>就这篇论文提问</translation>
    </message>
    <message>
      <source>Ask the look-up services</source>
      <translation>联网查询</translation>
    </message>
    <message>
      <source>Asked of the model {model}: {question}</source>
      <translation>问：{question}（由模型 {model} 回答）</translation>
    </message>
    <message>
      <source>Asking Semantic Scholar</source>
      <translation>正在查询 Semantic Scholar</translation>
    </message>
    <message>
      <source>Asking Semantic Scholar…</source>
      <translation>正在查询 Semantic Scholar…</translation>
    </message>
    <message>
      <source>Asking online sends the titles, authors, years and ids of the unknown entries to doi.org, Crossref, Semantic Scholar and arXiv.</source>
      <translation>联网查询会把未能核实条目的标题、作者、年份和编号发送给 doi.org、Crossref、Semantic Scholar 和 arXiv。</translation>
    </message>
    <message>
      <source>Asking the look-up services</source>
      <translation>正在联网查询</translation>
    </message>
    <message>
      <source>Asking the model…</source>
      <translation>正在询问模型…</translation>
    </message>
    <message>
      <source>Asking the server…</source>
      <translation>正在询问服务器…</translation>
    </message>
    <message>
      <source>Assistant: {step}</source>
      <translation>助手：{step}</translation>
    </message>
    <message>
      <source>Attach a PDF</source>
      <translation>添加 PDF</translation>
    </message>
    <message>
      <source>Attach a PDF…</source>
      <translation>添加 PDF…</translation>
    </message>
    <message>
      <source>Attach {name}</source>
      <translation>添加“{name}”</translation>
    </message>
    <message>
      <source>Authors</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Back on “{title}”: {marks}.</source>
      <translation>“{title}”上重新出现：{marks}。</translation>
    </message>
    <message>
      <source>Back to my PDFs</source>
      <translation>返回我的 PDF</translation>
    </message>
    <message>
      <source>Back to the check</source>
      <translation>返回核对</translation>
    </message>
    <message>
      <source>Back to the checked bibliography</source>
      <translation>返回已核对的参考文献</translation>
    </message>
    <message>
      <source>Back to the details</source>
      <translation>返回基本信息</translation>
    </message>
    <message>
      <source>Back to the list</source>
      <translation>回到列表</translation>
    </message>
    <message>
      <source>Back up now</source>
      <translation>立即备份</translation>
    </message>
    <message>
      <source>Back up to a complete copy…</source>
      <translation>备份为完整副本…</translation>
    </message>
    <message>
      <source>Back, or leave the draft</source>
      <translation>返回，或离开草稿</translation>
    </message>
    <message>
      <source>Backed up to {path}</source>
      <translation>已备份到 {path}</translation>
    </message>
    <message>
      <source>Backing up</source>
      <translation>正在备份</translation>
    </message>
    <message>
      <source>Backups</source>
      <translation>备份</translation>
    </message>
    <message>
      <source>Before a restore</source>
      <translation>恢复前备份</translation>
    </message>
    <message>
      <source>Before a sync</source>
      <translation>同步前备份</translation>
    </message>
    <message>
      <source>Before an upgrade</source>
      <translation>升级前备份</translation>
    </message>
    <message>
      <source>Before emptying the Trash</source>
      <translation>清空回收站前备份</translation>
    </message>
    <message>
      <source>Begun</source>
      <translation>已开始读</translation>
    </message>
    <message>
      <source>Best match</source>
      <translation>相关度</translation>
    </message>
    <message>
      <source>Better BibTeX’s citation keys were left out. {cause}</source>
      <translation>未导入 Better BibTeX 的引用键。{cause}</translation>
    </message>
    <message>
      <source>BibTeX</source>
      <translation>BibTeX</translation>
    </message>
    <message>
      <source>BibTeX entry…</source>
      <translation>BibTeX 条目…</translation>
    </message>
    <message>
      <source>BibTeX files (*.bib)</source>
      <translation>BibTeX 文件 (*.bib)</translation>
    </message>
    <message>
      <source>BibTeX takes “et al.” for a part of a name. Write “and others”.</source>
      <translation>BibTeX 会把“et al.”当作姓名的一部分，请改写为“and others”。</translation>
    </message>
    <message>
      <source>BibTeX will garble the authors. Put “and” between each two.</source>
      <translation>BibTeX 会把作者弄乱，请在每两位作者之间写上“and”。</translation>
    </message>
    <message>
      <source>Blue</source>
      <translation>蓝色</translation>
    </message>
    <message>
      <source>Brackets are nested more than {limit} deep.</source>
      <translation>括号嵌套超过 {limit} 层。</translation>
    </message>
    <message>
      <source>Browse</source>
      <translation>浏览</translation>
    </message>
    <message>
      <source>By hand…</source>
      <translation>手动录入…</translation>
    </message>
    <message>
      <source>By name; quote one that has spaces</source>
      <translation>按名称；含空格时需加引号</translation>
    </message>
    <message>
      <source>By the references in your PDFs</source>
      <translation>按 PDF 中的参考文献查找</translation>
    </message>
    <message>
      <source>CSL-JSON</source>
      <translation>CSL-JSON</translation>
    </message>
    <message>
      <source>CSV for Excel</source>
      <translation>CSV（适用于 Excel）</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled</source>
      <translation>已取消</translation>
    </message>
    <message>
      <source>Cannot sync through {folder}: it holds over {limit:,} files.</source>
      <translation>无法通过“{folder}”同步：其中的文件超过 {limit:,} 个。</translation>
    </message>
    <message>
      <source>Cannot sync through {folder}: there is no such folder. Check its name and that its disk is mounted, or make it first.</source>
      <translation>无法通过“{folder}”同步：没有这个文件夹。请检查名称和磁盘是否已挂载，或先创建它。</translation>
    </message>
    <message>
      <source>Cannot sync through {folder}: {cause}. Your changes wait here.</source>
      <translation>无法通过“{folder}”同步：{cause}。你的更改会先保留在本机。</translation>
    </message>
    <message>
      <source>Cannot use {path}: {cause}.</source>
      <translation>无法使用 {path}：{cause}。</translation>
    </message>
    <message>
      <source>Catch up</source>
      <translation>同步到最新</translation>
    </message>
    <message>
      <source>Catch up with the other computers</source>
      <translation>同步到其他电脑的最新状态</translation>
    </message>
    <message>
      <source>Catching up brings back all that was changed since the backup.</source>
      <translation>同步到最新状态后，备份之后的全部更改都会回来。</translation>
    </message>
    <message>
      <source>Central European (Windows-1250)</source>
      <translation>中欧（Windows-1250）</translation>
    </message>
    <message>
      <source>Change keys</source>
      <translation>修改快捷键</translation>
    </message>
    <message>
      <source>Change keys…</source>
      <translation>修改快捷键…</translation>
    </message>
    <message>
      <source>Change the folder…</source>
      <translation>更换文件夹…</translation>
    </message>
    <message>
      <source>Change this highlight</source>
      <translation>修改此高亮</translation>
    </message>
    <message>
      <source>Changed elsewhere</source>
      <translation>已在别处修改</translation>
    </message>
    <message>
      <source>Changed on two computers, and not yet settled</source>
      <translation>在两台电脑上都改过，尚未处理</translation>
    </message>
    <message>
      <source>Changes from {computer}</source>
      <translation>来自“{computer}”的更改</translation>
    </message>
    <message>
      <source>Check a bibliography</source>
      <translation>核对参考文献</translation>
    </message>
    <message>
      <source>Check a bibliography…</source>
      <translation>核对参考文献…</translation>
    </message>
    <message>
      <source>Check again</source>
      <translation>重新核对</translation>
    </message>
    <message>
      <source>Check of {file}</source>
      <translation>核对“{file}”</translation>
    </message>
    <message>
      <source>Check the library</source>
      <translation>检查文献库</translation>
    </message>
    <message>
      <source>Checked {time}</source>
      <translation>检查于 {time}</translation>
    </message>
    <message>
      <source>Checking</source>
      <translation>正在检查</translation>
    </message>
    <message>
      <source>Checking arXiv</source>
      <translation>正在检查 arXiv</translation>
    </message>
    <message>
      <source>Checking the bibliography</source>
      <translation>正在核对参考文献</translation>
    </message>
    <message>
      <source>Checking the download</source>
      <translation>正在核对下载的文件</translation>
    </message>
    <message>
      <source>Chinese terms match in English too</source>
      <translation>中文术语也按英文匹配</translation>
    </message>
    <message>
      <source>Choose a file</source>
      <translation>选择文件</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>Choose a folder for the complete copy</source>
      <translation>选择存放完整副本的文件夹</translation>
    </message>
    <message>
      <source>Choose a folder on a second disk. Your papers, notes and PDFs are copied there, and kept up to date whenever that disk is connected. The copy brings everything back, on any computer.</source>
      <translation>请选择另一块磁盘上的文件夹。论文、笔记和 PDF 会复制到那里，并在该磁盘连接时保持更新。在任何电脑上都能用这个副本找回全部内容。</translation>
    </message>
    <message>
      <source>Choose a folder that your computers share</source>
      <translation>选择各台电脑共用的文件夹</translation>
    </message>
    <message>
      <source>Choose a folder that your computers share through Dropbox, OneDrive, Nutstore, iCloud or Syncthing, or one on a USB stick. Then choose it on the others too.</source>
      <translation>请选择一个通过坚果云、OneDrive、iCloud、Dropbox 或 Syncthing 在各台电脑间共用的文件夹，U 盘上的文件夹也可以。然后在其他电脑上也选择它。</translation>
    </message>
    <message>
      <source>Choose a folder…</source>
      <translation>选择文件夹…</translation>
    </message>
    <message>
      <source>Choose a highlight, or select some words of an abstract or a PDF.</source>
      <translation>请选一处高亮，或在摘要、PDF 中选中一些文字。</translation>
    </message>
    <message>
      <source>Choose a library’s folder, or an empty one for a new library</source>
      <translation>选择文献库文件夹，或选择空文件夹以新建文献库</translation>
    </message>
    <message>
      <source>Choose a paper or a tag first.</source>
      <translation>请先选择一篇论文或一个标签。</translation>
    </message>
    <message>
      <source>Choose a tag in the sidebar first.</source>
      <translation>请先在侧栏中选择一个标签。</translation>
    </message>
    <message>
      <source>Choose an action, then press its new key in the box.</source>
      <translation>选择一项操作，然后在输入框中按下新的快捷键。</translation>
    </message>
    <message>
      <source>Choose an empty folder for the library</source>
      <translation>为文献库选择一个空文件夹</translation>
    </message>
    <message>
      <source>Choose an interest…</source>
      <translation>选择兴趣…</translation>
    </message>
    <message>
      <source>Choose another file…</source>
      <translation>选择其他文件…</translation>
    </message>
    <message>
      <source>Choose another folder…</source>
      <translation>选择其他文件夹…</translation>
    </message>
    <message>
      <source>Choose one paper to see its translation.</source>
      <translation>请只选一篇论文，再查看译文。</translation>
    </message>
    <message>
      <source>Choose the encoding in which {file} reads right.</source>
      <translation>请选择能正确显示 {file} 的编码。</translation>
    </message>
    <message>
      <source>Choose the folder of a complete copy</source>
      <translation>选择完整副本所在的文件夹</translation>
    </message>
    <message>
      <source>Choose the folder with zotero.sqlite</source>
      <translation>选择 zotero.sqlite 所在的文件夹</translation>
    </message>
    <message>
      <source>Choose the main file of a document</source>
      <translation>选择文档的主文件</translation>
    </message>
    <message>
      <source>Choose the one to keep. It gains the other’s marks and any details that it lacks. The other goes to the Trash.</source>
      <translation>请选择要保留的一篇。它将获得另一篇的标记，并补全缺少的信息；另一篇将移到回收站。</translation>
    </message>
    <message>
      <source>Citation key</source>
      <translation>引用键</translation>
    </message>
    <message>
      <source>Cite</source>
      <translation>引用文献</translation>
    </message>
    <message>
      <source>Cite in the draft</source>
      <translation>在草稿中引用这篇论文</translation>
    </message>
    <message>
      <source>Cited</source>
      <translation>已引用</translation>
    </message>
    <message>
      <source>Cited by</source>
      <translation>被引情况</translation>
    </message>
    <message>
      <source>Cited by my papers</source>
      <translation>我的论文所引</translation>
    </message>
    <message>
      <source>Cited in my PDFs</source>
      <translation>我的 PDF 中的引用</translation>
    </message>
    <message>
      <source>Cited in {count:,} of my PDFs</source>
      <translation>被我的 {count:,} 个 PDF 引用</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>清除</translation>
    </message>
    <message>
      <source>Clear my choices</source>
      <translation>清除我的选择</translation>
    </message>
    <message>
      <source>Clear the new papers</source>
      <translation>清除新论文</translation>
    </message>
    <message>
      <source>Clear the search</source>
      <translation>清除搜索</translation>
    </message>
    <message>
      <source>Cleared {count:,} untouched {count:paper|papers}. {key} undoes it.</source>
      <translation>已清除 {count:,} 篇未处理的论文。按 {key} 可撤销。</translation>
    </message>
    <message>
      <source>Clipboard</source>
      <translation>剪贴板</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close the PDFs that are not on show</source>
      <translation>关闭未显示的 PDF</translation>
    </message>
    <message>
      <source>Close the other side</source>
      <translation>关闭另一侧</translation>
    </message>
    <message>
      <source>Close this PDF</source>
      <translation>关闭此 PDF</translation>
    </message>
    <message>
      <source>Closest matches</source>
      <translation>最接近的论文</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>设置颜色</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Comment</source>
      <translation>批注</translation>
    </message>
    <message>
      <source>Comment on the selection</source>
      <translation>批注所选文字</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>对比</translation>
    </message>
    <message>
      <source>Compare papers</source>
      <translation>对比论文</translation>
    </message>
    <message>
      <source>Comparing {count:,} papers</source>
      <translation>对比 {count:,} 篇论文</translation>
    </message>
    <message>
      <source>Comparison</source>
      <translation>对比</translation>
    </message>
    <message>
      <source>Comparison table</source>
      <translation>对比表</translation>
    </message>
    <message>
      <source>Comparison table, CSV</source>
      <translation>对比表（CSV）</translation>
    </message>
    <message>
      <source>Comparison table, LaTeX</source>
      <translation>对比表（LaTeX）</translation>
    </message>
    <message>
      <source>Comparison table, Markdown</source>
      <translation>对比表（Markdown）</translation>
    </message>
    <message>
      <source>Complete copy</source>
      <translation>完整副本</translation>
    </message>
    <message>
      <source>Complete online</source>
      <translation>联网补全</translation>
    </message>
    <message>
      <source>Complete the details</source>
      <translation>补全信息</translation>
    </message>
    <message>
      <source>Complete the details online</source>
      <translation>联网补全论文信息</translation>
    </message>
    <message>
      <source>Completed papers</source>
      <translation>补全的论文</translation>
    </message>
    <message>
      <source>Completed {done:,} of {count:,} {count:paper|papers}.</source>
      <translation>共 {count:,} 篇论文，已补全 {done:,} 篇。</translation>
    </message>
    <message>
      <source>Completing the details</source>
      <translation>正在补全信息</translation>
    </message>
    <message>
      <source>Configuration</source>
      <translation>配置</translation>
    </message>
    <message>
      <source>Conflict</source>
      <translation>冲突</translation>
    </message>
    <message>
      <source>Conflicts</source>
      <translation>冲突</translation>
    </message>
    <message>
      <source>Connect an assistant</source>
      <translation>连接助手</translation>
    </message>
    <message>
      <source>Connect an assistant (MCP)…</source>
      <translation>连接助手（MCP）…</translation>
    </message>
    <message>
      <source>Copied the configuration.</source>
      <translation>已复制配置。</translation>
    </message>
    <message>
      <source>Copied the picture.</source>
      <translation>已复制图片。</translation>
    </message>
    <message>
      <source>Copied {style} for {count:,} {count:paper|papers}</source>
      <translation>已复制 {count:,} 篇论文的 {style}</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy BibTeX</source>
      <translation>复制 BibTeX</translation>
    </message>
    <message>
      <source>Copy a LaTeX \cite command</source>
      <translation>复制 LaTeX 的 \cite 命令</translation>
    </message>
    <message>
      <source>Copy as</source>
      <translation>复制为</translation>
    </message>
    <message>
      <source>Copy as…</source>
      <translation>复制为…</translation>
    </message>
    <message>
      <source>Copy now</source>
      <translation>立即复制</translation>
    </message>
    <message>
      <source>Copy the abstract</source>
      <translation>复制摘要</translation>
    </message>
    <message>
      <source>Copy the address</source>
      <translation>复制链接</translation>
    </message>
    <message>
      <source>Copy the name</source>
      <translation>复制姓名</translation>
    </message>
    <message>
      <source>Copy the path</source>
      <translation>复制路径</translation>
    </message>
    <message>
      <source>Copy the picture</source>
      <translation>复制图片</translation>
    </message>
    <message>
      <source>Copy the reference in APA</source>
      <translation>复制 APA 格式的参考文献</translation>
    </message>
    <message>
      <source>Copy the reference in GB/T 7714</source>
      <translation>复制 GB/T 7714（国标）格式的参考文献</translation>
    </message>
    <message>
      <source>Copy the reference in IEEE</source>
      <translation>复制 IEEE 格式的参考文献</translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>正在复制</translation>
    </message>
    <message>
      <source>Cyrillic (Windows-1251)</source>
      <translation>西里尔文（Windows-1251）</translation>
    </message>
    <message>
      <source>DOI</source>
      <translation>DOI</translation>
    </message>
    <message>
      <source>DOIs, arXiv ids, links, a title or references. Or drop files and folders here.</source>
      <translation>DOI、arXiv 编号、链接、标题或参考文献。也可以把文件或文件夹拖到这里。</translation>
    </message>
    <message>
      <source>Daily</source>
      <translation>每日备份</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Date added</source>
      <translation>添加日期</translation>
    </message>
    <message>
      <source>Decide…</source>
      <translation>决定…</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete the removed PDFs?</source>
      <translation>删除已移除的 PDF？</translation>
    </message>
    <message>
      <source>Delete the search</source>
      <translation>删除搜索</translation>
    </message>
    <message>
      <source>Delete the tag “{name}”</source>
      <translation>删除标签“{name}”</translation>
    </message>
    <message>
      <source>Delete them for good…</source>
      <translation>永久删除…</translation>
    </message>
    <message>
      <source>Delete, with its note</source>
      <translation>连同笔记一起删除</translation>
    </message>
    <message>
      <source>Delete, with notes and {count:,} {count:tag|tags} inside</source>
      <translation>删除，连同笔记和 {count:,} 个子标签</translation>
    </message>
    <message>
      <source>Delete, with {count:,} {count:tag|tags} inside</source>
      <translation>删除，连同 {count:,} 个子标签</translation>
    </message>
    <message>
      <source>Deleted papers wait here with their marks, and can be put back.</source>
      <translation>删除的论文会连同标记保留在这里，可随时还原。</translation>
    </message>
    <message>
      <source>Deleting</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Different</source>
      <translation>有出入</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Dismiss all {count:,}</source>
      <translation>忽略 {count:,} 篇</translation>
    </message>
    <message>
      <source>Dismiss and go on</source>
      <translation>忽略并继续</translation>
    </message>
    <message>
      <source>Dismissed</source>
      <translation>已忽略</translation>
    </message>
    <message>
      <source>Do not warn again</source>
      <translation>不再提醒</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Dots mark what you have</source>
      <translation>圆点表示已收录</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>下载</translation>
    </message>
    <message>
      <source>Download PDFs</source>
      <translation>下载 PDF</translation>
    </message>
    <message>
      <source>Download all starred PDFs</source>
      <translation>下载所有星标论文的 PDF</translation>
    </message>
    <message>
      <source>Download all {count:,} and check again</source>
      <translation>下载这 {count:,} 届会议并重新核对</translation>
    </message>
    <message>
      <source>Download {name}</source>
      <translation>下载 {name}</translation>
    </message>
    <message>
      <source>Download {name} and check again</source>
      <translation>下载 {name} 并重新核对</translation>
    </message>
    <message>
      <source>Downloaded the first {count:,} of {total:,} papers that match. Narrow the search or raise the limit for more.</source>
      <translation>共有 {total:,} 篇论文匹配，已下载前 {count:,} 篇。如需更多，请缩小搜索范围或提高数量上限。</translation>
    </message>
    <message>
      <source>Downloading PDFs</source>
      <translation>正在下载 PDF</translation>
    </message>
    <message>
      <source>Downloading the PDF</source>
      <translation>正在下载 PDF</translation>
    </message>
    <message>
      <source>Downloading {names} would settle {count:,} {count:entry|entries}.</source>
      <translation>下载 {names} 后，可核实 {count:,} 个条目。</translation>
    </message>
    <message>
      <source>Draft</source>
      <translation>草稿</translation>
    </message>
    <message>
      <source>Draft of “{name}”</source>
      <translation>“{name}”的草稿</translation>
    </message>
    <message>
      <source>Drag over an area</source>
      <translation>框选区域</translation>
    </message>
    <message>
      <source>Drag over the area. A drag with Ctrl always takes one.</source>
      <translation>拖动以框选区域。按住 Ctrl 拖动随时可以框选。</translation>
    </message>
    <message>
      <source>EPUBs and other files left out</source>
      <translation>未导入的 EPUB 和其他文件</translation>
    </message>
    <message>
      <source>Each cell is a line “{name}: …” in its paper’s note.</source>
      <translation>每个单元格就是该论文笔记中的一行“{name}：…”。</translation>
    </message>
    <message>
      <source>Earlier figures</source>
      <translation>前面的插图</translation>
    </message>
    <message>
      <source>Earlier versions of the note</source>
      <translation>笔记的历史版本</translation>
    </message>
    <message>
      <source>Earlier versions…</source>
      <translation>历史版本…</translation>
    </message>
    <message>
      <source>Edit details</source>
      <translation>编辑论文信息</translation>
    </message>
    <message>
      <source>Edit details…</source>
      <translation>编辑论文信息…</translation>
    </message>
    <message>
      <source>Edit the glossary</source>
      <translation>编辑术语表</translation>
    </message>
    <message>
      <source>Edit the note</source>
      <translation>编辑笔记</translation>
    </message>
    <message>
      <source>Edit the note of “{name}”</source>
      <translation>编辑“{name}”的笔记</translation>
    </message>
    <message>
      <source>Editors</source>
      <translation>编者</translation>
    </message>
    <message>
      <source>Either, without, grouping</source>
      <translation>或、排除、分组</translation>
    </message>
    <message>
      <source>Empty the Trash</source>
      <translation>清空回收站</translation>
    </message>
    <message>
      <source>Empty the Trash?</source>
      <translation>清空回收站？</translation>
    </message>
    <message>
      <source>Empty the Trash…</source>
      <translation>清空回收站…</translation>
    </message>
    <message>
      <source>Emptying the Trash</source>
      <translation>正在清空回收站</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Encoding…</source>
      <translation>编码…</translation>
    </message>
    <message>
      <source>End of the list.</source>
      <translation>已到列表末尾。</translation>
    </message>
    <message>
      <source>English</source>
      <translation>English</translation>
    </message>
    <message>
      <source>Enter follows the link.</source>
      <translation>按 Enter 打开链接。</translation>
    </message>
    <message>
      <source>Enter looks for its paper in the whole library, and then online.</source>
      <translation>按 Enter 先在整个文献库中查找这篇论文，再联网查找。</translation>
    </message>
    <message>
      <source>Enter looks it up.</source>
      <translation>按 Enter 查找。</translation>
    </message>
    <message>
      <source>Enter puts it in  ·  Space shows it  ·  {pdf} the PDF  ·  {find} filters</source>
      <translation>Enter 插入  ·  空格查看  ·  {pdf} 打开 PDF  ·  {find} 筛选</translation>
    </message>
    <message>
      <source>Enter the password…</source>
      <translation>输入密码…</translation>
    </message>
    <message>
      <source>Entries</source>
      <translation>条目</translation>
    </message>
    <message>
      <source>Esc and Ctrl+Enter finish too</source>
      <translation>也可按 Esc 或 Ctrl+Enter 完成</translation>
    </message>
    <message>
      <source>Every paper is in the Trash.</source>
      <translation>所有论文都在回收站中。</translation>
    </message>
    <message>
      <source>Every paper that you add, star, tag or annotate appears here.</source>
      <translation>你添加、加星标、加标签或批注过的论文都会出现在这里。</translation>
    </message>
    <message>
      <source>Every style keeps the capitals that stand in braces.</source>
      <translation>花括号内的大写字母在任何样式中都会保留。</translation>
    </message>
    <message>
      <source>Everything is sent, and nothing new has come.</source>
      <translation>更改已全部发出，没有收到新内容。</translation>
    </message>
    <message>
      <source>Exact and related papers ({count:,})</source>
      <translation>精确匹配和相关论文（{count:,}）</translation>
    </message>
    <message>
      <source>Exact matches</source>
      <translation>精确匹配</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export the draft</source>
      <translation>导出草稿</translation>
    </message>
    <message>
      <source>Export the draft as LaTeX or for pandoc…</source>
      <translation>将草稿导出为 LaTeX 或 pandoc 格式…</translation>
    </message>
    <message>
      <source>Export the draft…</source>
      <translation>导出草稿…</translation>
    </message>
    <message>
      <source>Exported the draft to {path}, and {count:,} {count:paper|papers} to {file}</source>
      <translation>已将草稿导出到 {path}，并将 {count:,} 篇论文导出到 {file}</translation>
    </message>
    <message>
      <source>Exported {count:,} {count:paper|papers} to {path}</source>
      <translation>已将 {count:,} 篇论文导出到 {path}</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Fetch abstracts</source>
      <translation>获取摘要</translation>
    </message>
    <message>
      <source>Fetch missing abstracts</source>
      <translation>获取缺失的摘要</translation>
    </message>
    <message>
      <source>Fetching abstracts</source>
      <translation>正在获取摘要</translation>
    </message>
    <message>
      <source>Fields</source>
      <translation>字段</translation>
    </message>
    <message>
      <source>Fields left out, as papers here do not have them</source>
      <translation>因不支持而未导入的字段</translation>
    </message>
    <message>
      <source>Files…</source>
      <translation>文件…</translation>
    </message>
    <message>
      <source>Fill in “{name}”</source>
      <translation>填写“{name}”</translation>
    </message>
    <message>
      <source>Filter the papers</source>
      <translation>筛选论文</translation>
    </message>
    <message>
      <source>Find a command</source>
      <translation>查找命令</translation>
    </message>
    <message>
      <source>Find a command…</source>
      <translation>查找命令…</translation>
    </message>
    <message>
      <source>Find in the draft</source>
      <translation>在草稿中查找</translation>
    </message>
    <message>
      <source>Find in the draft, or filter its papers</source>
      <translation>在草稿中查找，或筛选论文</translation>
    </message>
    <message>
      <source>Find in this PDF</source>
      <translation>在此 PDF 中查找</translation>
    </message>
    <message>
      <source>Find it…</source>
      <translation>查找…</translation>
    </message>
    <message>
      <source>Find the folder of “{name}”</source>
      <translation>查找“{name}”的文件夹</translation>
    </message>
    <message>
      <source>Find the next</source>
      <translation>查找下一个</translation>
    </message>
    <message>
      <source>Find the previous</source>
      <translation>查找上一个</translation>
    </message>
    <message>
      <source>Finding topics</source>
      <translation>正在分析主题</translation>
    </message>
    <message>
      <source>Finished</source>
      <translation>已读完</translation>
    </message>
    <message>
      <source>Finished ({count:,})</source>
      <translation>已读完（{count:,}）</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>适应窗口</translation>
    </message>
    <message>
      <source>Fit to the width</source>
      <translation>适应宽度</translation>
    </message>
    <message>
      <source>Focus mode</source>
      <translation>专注模式</translation>
    </message>
    <message>
      <source>Folded</source>
      <translation>已折叠</translation>
    </message>
    <message>
      <source>Folder “{name}”</source>
      <translation>文件夹“{name}”</translation>
    </message>
    <message>
      <source>Folder…</source>
      <translation>文件夹…</translation>
    </message>
    <message>
      <source>Follow</source>
      <translation>关注</translation>
    </message>
    <message>
      <source>Follow a category, an author or a search on arXiv, and its papers arrive here.</source>
      <translation>关注 arXiv 的分类、作者或搜索，新论文就会出现在这里。</translation>
    </message>
    <message>
      <source>Follow an author</source>
      <translation>关注作者</translation>
    </message>
    <message>
      <source>Follow an author…</source>
      <translation>关注作者…</translation>
    </message>
    <message>
      <source>Follow arXiv</source>
      <translation>关注 arXiv</translation>
    </message>
    <message>
      <source>Follow arXiv…</source>
      <translation>关注 arXiv…</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Follow “{name}”</source>
      <translation>关注“{name}”</translation>
    </message>
    <message>
      <source>Follow “{name}” on arXiv</source>
      <translation>在 arXiv 上关注“{name}”</translation>
    </message>
    <message>
      <source>Following “{name}”. Its papers go to New.</source>
      <translation>已关注“{name}”，其论文将出现在“新论文”中。</translation>
    </message>
    <message>
      <source>Follows</source>
      <translation>关注</translation>
    </message>
    <message>
      <source>Follows…</source>
      <translation>管理关注…</translation>
    </message>
    <message>
      <source>For LaTeX</source>
      <translation>用于 LaTeX</translation>
    </message>
    <message>
      <source>For Word and slides</source>
      <translation>用于 Word 和幻灯片</translation>
    </message>
    <message>
      <source>For Zotero</source>
      <translation>用于 Zotero</translation>
    </message>
    <message>
      <source>For a .bib file</source>
      <translation>用于 .bib 文件</translation>
    </message>
    <message>
      <source>For example: {term}</source>
      <translation>例如：{term}</translation>
    </message>
    <message>
      <source>For pandoc</source>
      <translation>用于 pandoc</translation>
    </message>
    <message>
      <source>For you</source>
      <translation>为你推荐</translation>
    </message>
    <message>
      <source>Forget the server</source>
      <translation>移除服务器</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Found online</source>
      <translation>联网查到的记录</translation>
    </message>
    <message>
      <source>Found {count:,} {count:model|models}.</source>
      <translation>找到 {count:,} 个模型。</translation>
    </message>
    <message>
      <source>From Zotero</source>
      <translation>从 Zotero 导入</translation>
    </message>
    <message>
      <source>From follows, orals, the Trash</source>
      <translation>关注带来的新论文、口头报告、回收站</translation>
    </message>
    <message>
      <source>From the first page, and perhaps not the abstract</source>
      <translation>摘自首页，未必是摘要</translation>
    </message>
    <message>
      <source>From {first} to {last}</source>
      <translation>从 {first} 到 {last}</translation>
    </message>
    <message>
      <source>From {follows}</source>
      <translation>来自 {follows}</translation>
    </message>
    <message>
      <source>Full (International Conference on Machine Learning)</source>
      <translation>全称（International Conference on Machine Learning）</translation>
    </message>
    <message>
      <source>Get all of ICML 2025</source>
      <translation>获取 ICML 2025 全部论文</translation>
    </message>
    <message>
      <source>Get all of ICML {year}</source>
      <translation>获取 ICML {year} 全部论文</translation>
    </message>
    <message>
      <source>Get the newest ICML</source>
      <translation>获取最新一届 ICML</translation>
    </message>
    <message>
      <source>Get the published one in the browser</source>
      <translation>用浏览器获取正式版</translation>
    </message>
    <message>
      <source>Getting {name}</source>
      <translation>正在获取 {name}</translation>
    </message>
    <message>
      <source>Getting {name} ({number} of {count})</source>
      <translation>正在获取 {name}（第 {number} 个，共 {count} 个）</translation>
    </message>
    <message>
      <source>Give a DOI, an arXiv id, a link, a title, a reference or a file.</source>
      <translation>请给出 DOI、arXiv 编号、链接、标题、参考文献或文件。</translation>
    </message>
    <message>
      <source>Give a category, an author, or words to search for.</source>
      <translation>请输入分类、作者或搜索关键词。</translation>
    </message>
    <message>
      <source>Give an arXiv id, an address, or words to search for.</source>
      <translation>请输入 arXiv 编号、链接或搜索关键词。</translation>
    </message>
    <message>
      <source>Give it this tag</source>
      <translation>给它加上这个标签</translation>
    </message>
    <message>
      <source>Give it to this paper all the same</source>
      <translation>仍然用于这篇论文</translation>
    </message>
    <message>
      <source>Given Family; Given Family</source>
      <translation>名 姓; 名 姓</translation>
    </message>
    <message>
      <source>Go</source>
      <translation>前往</translation>
    </message>
    <message>
      <source>Go back</source>
      <translation>返回</translation>
    </message>
    <message>
      <source>Go on syncing</source>
      <translation>继续同步</translation>
    </message>
    <message>
      <source>Go there</source>
      <translation>前往</translation>
    </message>
    <message>
      <source>Go to a page</source>
      <translation>跳转到页</translation>
    </message>
    <message>
      <source>Go to a page…</source>
      <translation>跳转到页…</translation>
    </message>
    <message>
      <source>Go to an open PDF…</source>
      <translation>转到已打开的 PDF…</translation>
    </message>
    <message>
      <source>Go to the citation that names no paper</source>
      <translation>转到没有对应论文的引用</translation>
    </message>
    <message>
      <source>Go to the other side</source>
      <translation>切换到另一侧</translation>
    </message>
    <message>
      <source>Go to the related papers</source>
      <translation>转到相关论文</translation>
    </message>
    <message>
      <source>Green</source>
      <translation>绿色</translation>
    </message>
    <message>
      <source>Grey</source>
      <translation>灰色</translation>
    </message>
    <message>
      <source>Have the model propose a column’s empty cells</source>
      <translation>让模型为某一列的空白单元格提供建议</translation>
    </message>
    <message>
      <source>Have the model propose the empty cells</source>
      <translation>让模型为空白单元格提供建议</translation>
    </message>
    <message>
      <source>Hide</source>
      <translation>隐藏</translation>
    </message>
    <message>
      <source>Hide Chinese for terms</source>
      <translation>隐藏术语的中文释义</translation>
    </message>
    <message>
      <source>Hide finished papers</source>
      <translation>隐藏已读完的论文</translation>
    </message>
    <message>
      <source>Hide related papers</source>
      <translation>隐藏相关论文</translation>
    </message>
    <message>
      <source>Hide the map</source>
      <translation>隐藏论文地图</translation>
    </message>
    <message>
      <source>Hide the note</source>
      <translation>隐藏笔记</translation>
    </message>
    <message>
      <source>Hide the outline</source>
      <translation>隐藏大纲</translation>
    </message>
    <message>
      <source>Highlight</source>
      <translation>高亮</translation>
    </message>
    <message>
      <source>Highlight the selection</source>
      <translation>高亮所选文字</translation>
    </message>
    <message>
      <source>Highlight: {colour}</source>
      <translation>高亮：{colour}</translation>
    </message>
    <message>
      <source>Highlights</source>
      <translation>高亮</translation>
    </message>
    <message>
      <source>Highlights are made in a paper’s abstract or PDF.</source>
      <translation>请在论文的摘要或 PDF 中添加高亮。</translation>
    </message>
    <message>
      <source>History</source>
      <translation>操作历史</translation>
    </message>
    <message>
      <source>History…</source>
      <translation>操作历史…</translation>
    </message>
    <message>
      <source>If it asks for one</source>
      <translation>服务器需要时才填</translation>
    </message>
    <message>
      <source>If it syncs too, all that you change or delete here changes there as well.</source>
      <translation>如果它也同步，在这里修改或删除的内容在那边也会随之改变。</translation>
    </message>
    <message>
      <source>If this library joins, the two become one.</source>
      <translation>加入后，两者将合为一个文献库。</translation>
    </message>
    <message>
      <source>If you replace it, what it holds is lost for good.</source>
      <translation>替换后，其中的内容将无法找回。</translation>
    </message>
    <message>
      <source>If you replace them, what they hold is lost for good.</source>
      <translation>替换后，它们原有的内容将永久丢失。</translation>
    </message>
    <message>
      <source>Images in notes left out</source>
      <translation>未导入的笔记图片</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Import a folder of PDFs…</source>
      <translation>导入 PDF 文件夹…</translation>
    </message>
    <message>
      <source>Import files…</source>
      <translation>导入文件…</translation>
    </message>
    <message>
      <source>Import from Zotero</source>
      <translation>从 Zotero 导入</translation>
    </message>
    <message>
      <source>Import from Zotero…</source>
      <translation>从 Zotero 导入…</translation>
    </message>
    <message>
      <source>Import from the clipboard</source>
      <translation>从剪贴板导入</translation>
    </message>
    <message>
      <source>Import with an encoding</source>
      <translation>按指定编码导入</translation>
    </message>
    <message>
      <source>Import with an encoding…</source>
      <translation>按指定编码导入…</translation>
    </message>
    <message>
      <source>Import {count:,} PDFs</source>
      <translation>导入 {count:,} 个 PDF</translation>
    </message>
    <message>
      <source>Import {name}</source>
      <translation>导入 {name}</translation>
    </message>
    <message>
      <source>Importing</source>
      <translation>正在导入</translation>
    </message>
    <message>
      <source>In My papers</source>
      <translation>已在“我的论文”中</translation>
    </message>
    <message>
      <source>In one field</source>
      <translation>限定字段</translation>
    </message>
    <message>
      <source>In papers that match elsewhere</source>
      <translation>论文的其他部分匹配</translation>
    </message>
    <message>
      <source>In the Trash</source>
      <translation>在回收站中</translation>
    </message>
    <message>
      <source>In the file</source>
      <translation>文件中</translation>
    </message>
    <message>
      <source>In the full text</source>
      <translation>全文匹配</translation>
    </message>
    <message>
      <source>In the full text; papers with a stored PDF</source>
      <translation>在全文中查找；已存有 PDF 的论文</translation>
    </message>
    <message>
      <source>In the library</source>
      <translation>文献库中</translation>
    </message>
    <message>
      <source>In the order of For you.</source>
      <translation>按“为你推荐”排序。</translation>
    </message>
    <message>
      <source>In your library</source>
      <translation>已在文献库中</translation>
    </message>
    <message>
      <source>In {count:,} of your PDFs. Enter goes to the sentence.</source>
      <translation>见于你的 {count:,} 个 PDF。按 Enter 转到该句。</translation>
    </message>
    <message>
      <source>In {count:,} {count:entry|entries} of {file}, first on line {line}, “note” may be a remark of yours. It is in the paper’s note, and no bibliography prints it unless you add it in Edit details.</source>
      <translation>{file} 中有 {count:,} 个条目（最早在第 {line} 行）的“note”可能是你自己的备注。它已存入论文的笔记，不会出现在参考文献中；如需印出，请在“编辑论文信息”中添加。</translation>
    </message>
    <message>
      <source>Include</source>
      <translation>包含</translation>
    </message>
    <message>
      <source>Indexing</source>
      <translation>正在建立索引</translation>
    </message>
    <message>
      <source>Ink annotations left out, but for their comments</source>
      <translation>只导入了批注的手写注释</translation>
    </message>
    <message>
      <source>Is this the right folder?</source>
      <translation>文件夹选对了吗？</translation>
    </message>
    <message>
      <source>It agrees with the record.</source>
      <translation>与记录一致。</translation>
    </message>
    <message>
      <source>It appeared in {right}, not in {wrong}.</source>
      <translation>它发表于 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>It can delete nothing. Each of its steps is in the history, to be undone.</source>
      <translation>它不能删除任何内容。它的每一步都记入操作历史，可以撤销。</translation>
    </message>
    <message>
      <source>It cannot be read: {cause}.</source>
      <translation>无法读取：{cause}。</translation>
    </message>
    <message>
      <source>It does not have that year yet. The newest in the catalogue is {year}.</source>
      <translation>该来源还没有这一年。收录列表中最新的是 {year} 年。</translation>
    </message>
    <message>
      <source>It has been published in {edition}.</source>
      <translation>它已正式发表于 {edition}。</translation>
    </message>
    <message>
      <source>It has lost {count:,} {count:entry|entries}.</source>
      <translation>其中移除了 {count:,} 个条目。</translation>
    </message>
    <message>
      <source>It has only a model-written summary. Download its PDF first.</source>
      <translation>它只有模型撰写的概述，请先下载 PDF。</translation>
    </message>
    <message>
      <source>It is listed under {edition}, but so are some papers that were rejected.</source>
      <translation>它列在 {edition} 之下，但一些被拒的论文也列在其中。</translation>
    </message>
    <message>
      <source>It is protected, and will ask for its password.</source>
      <translation>此文件已加密，添加时会询问密码。</translation>
    </message>
    <message>
      <source>It is the same work as {key}, on line {line}.</source>
      <translation>它与第 {line} 行的 {key} 是同一篇文献。</translation>
    </message>
    <message>
      <source>It is written in a way that only you can mend.</source>
      <translation>它的写法特殊，只能手动修正。</translation>
    </message>
    <message>
      <source>It may have been published since, as not every service answered.</source>
      <translation>有的服务没有响应，因此不能排除它已正式发表。</translation>
    </message>
    <message>
      <source>It may mean another paper. Look before you accept.</source>
      <translation>它也可能指另一篇论文，请看过再接受。</translation>
    </message>
    <message>
      <source>It may mean “{title}”, but that is not sure.</source>
      <translation>它可能指“{title}”，但无法确定。</translation>
    </message>
    <message>
      <source>It named “{title}”, which was removed.</source>
      <translation>它曾指“{title}”，这篇论文已被移除。</translation>
    </message>
    <message>
      <source>It was in {path}. If that is on a disk which is not connected, connect it and try again.</source>
      <translation>它原先位于 {path}。如果所在磁盘未连接，请连接后重试。</translation>
    </message>
    <message>
      <source>It was not found, but not every service answered.</source>
      <translation>没有找到，但有的服务没有响应。</translation>
    </message>
    <message>
      <source>It will sit in the sidebar with a count of its unread exact matches.</source>
      <translation>此搜索将显示在侧栏，并附带精确匹配中的未读论文数。</translation>
    </message>
    <message>
      <source>It works: {text}</source>
      <translation>测试成功：{text}</translation>
    </message>
    <message>
      <source>It would send {contents}.</source>
      <translation>将发送：{contents}。</translation>
    </message>
    <message>
      <source>It would stop syncing with {computers}.</source>
      <translation>此文献库将不再与 {computers} 同步。</translation>
    </message>
    <message>
      <source>Items in Zotero’s trash left out</source>
      <translation>未导入的 Zotero 回收站条目</translation>
    </message>
    <message>
      <source>Items in feeds left out</source>
      <translation>未导入的订阅条目</translation>
    </message>
    <message>
      <source>Items whose links to related items are left out</source>
      <translation>未导入其关联关系的条目</translation>
    </message>
    <message>
      <source>Its @string abbreviations expand too far.</source>
      <translation>该条目的 @string 缩写展开后过长。</translation>
    </message>
    <message>
      <source>Its authors have “{title}” there.</source>
      <translation>这些作者在其中发表了“{title}”。</translation>
    </message>
    <message>
      <source>Its cells are read from the papers’ details.</source>
      <translation>这一列的内容取自论文信息。</translation>
    </message>
    <message>
      <source>Its entry stays in {file}.</source>
      <translation>它的条目仍保留在 {file} 中。</translation>
    </message>
    <message>
      <source>Its id is that of “{other}”, so the id is left out.</source>
      <translation>其中的编号属于“{other}”，因此不予采用。</translation>
    </message>
    <message>
      <source>Its id is that of “{other}”.</source>
      <translation>它的编号属于“{other}”。</translation>
    </message>
    <message>
      <source>Its list has no papers.</source>
      <translation>其列表中没有论文。</translation>
    </message>
    <message>
      <source>Its list of volumes does not have that year yet. The newest in the catalogue is {year}.</source>
      <translation>该来源的论文集列表中还没有这一年。收录列表中最新的是 {year} 年。</translation>
    </message>
    <message>
      <source>Its quotes are checked once the model has finished…</source>
      <translation>模型写完后将核对它摘引的原文…</translation>
    </message>
    <message>
      <source>JSON Lines, with every mark</source>
      <translation>JSON Lines（含全部标记）</translation>
    </message>
    <message>
      <source>Japanese (CP932)</source>
      <translation>日文（CP932）</translation>
    </message>
    <message>
      <source>Join</source>
      <translation>加入</translation>
    </message>
    <message>
      <source>Join the library that is there?</source>
      <translation>要加入那里已有的文献库吗？</translation>
    </message>
    <message>
      <source>Join {computers}</source>
      <translation>加入 {computers}</translation>
    </message>
    <message>
      <source>Join…</source>
      <translation>加入…</translation>
    </message>
    <message>
      <source>Keep a document’s .bib current…</source>
      <translation>自动更新文档的 .bib…</translation>
    </message>
    <message>
      <source>Keep a tag’s .bib current…</source>
      <translation>自动更新标签的 .bib…</translation>
    </message>
    <message>
      <source>Keep apart</source>
      <translation>保持独立</translation>
    </message>
    <message>
      <source>Keep both</source>
      <translation>两个都保留</translation>
    </message>
    <message>
      <source>Keep the draft</source>
      <translation>保留草稿</translation>
    </message>
    <message>
      <source>Keep the model’s reply</source>
      <translation>保留模型的回复</translation>
    </message>
    <message>
      <source>Keep the pages white</source>
      <translation>页面保持白色</translation>
    </message>
    <message>
      <source>Keep the restored state</source>
      <translation>保留恢复后的状态</translation>
    </message>
    <message>
      <source>Keep the restored state on every computer</source>
      <translation>在所有电脑上保留恢复后的状态</translation>
    </message>
    <message>
      <source>Keep the window open</source>
      <translation>暂不退出</translation>
    </message>
    <message>
      <source>Keep the wording of “{name}”</source>
      <translation>保留“{name}”的版本</translation>
    </message>
    <message>
      <source>Keep them</source>
      <translation>全部保留</translation>
    </message>
    <message>
      <source>Keeping the restored state takes those changes back on every computer, whichever made them: {changes}. Newer papers stay if they have marks or came from elsewhere.</source>
      <translation>保留恢复后的状态，会在所有电脑上撤回这些更改，无论出自哪台电脑：{changes}。此后添加的论文，若带有标记或来自其他电脑，仍会保留。</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>密钥</translation>
    </message>
    <message>
      <source>Keywords</source>
      <translation>关键词</translation>
    </message>
    <message>
      <source>Keywords: {keywords}</source>
      <translation>关键词：{keywords}</translation>
    </message>
    <message>
      <source>Korean (CP949)</source>
      <translation>韩文（CP949）</translation>
    </message>
    <message>
      <source>LaTeX and Markdown</source>
      <translation>LaTeX 和 Markdown</translation>
    </message>
    <message>
      <source>LaTeX section</source>
      <translation>LaTeX 章节</translation>
    </message>
    <message>
      <source>Lacks “{words}”</source>
      <translation>缺少“{words}”</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>增大字号</translation>
    </message>
    <message>
      <source>Last change</source>
      <translation>最近修改</translation>
    </message>
    <message>
      <source>Last complete copy: {days:,} days ago</source>
      <translation>上次完整副本：{days:,} 天前</translation>
    </message>
    <message>
      <source>Last copied on {time}</source>
      <translation>上次复制于 {time}</translation>
    </message>
    <message>
      <source>Later figures</source>
      <translation>后面的插图</translation>
    </message>
    <message>
      <source>Latest first</source>
      <translation>最近的在前</translation>
    </message>
    <message>
      <source>Leave</source>
      <translation>退出同步</translation>
    </message>
    <message>
      <source>Leave  (l)</source>
      <translation>保持原样（l）</translation>
    </message>
    <message>
      <source>Leave focus mode</source>
      <translation>退出专注模式</translation>
    </message>
    <message>
      <source>Leave it</source>
      <translation>不替换</translation>
    </message>
    <message>
      <source>Leave the draft</source>
      <translation>离开草稿</translation>
    </message>
    <message>
      <source>Leave the other computers?</source>
      <translation>要退出与其他电脑的同步吗？</translation>
    </message>
    <message>
      <source>Leave them</source>
      <translation>都不替换</translation>
    </message>
    <message>
      <source>Left as it is</source>
      <translation>保持原样</translation>
    </message>
    <message>
      <source>Let it also add papers, star, tag and append to notes</source>
      <translation>允许它添加论文、加星标、加标签和追加笔记</translation>
    </message>
    <message>
      <source>Library</source>
      <translation>文献库</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Like the best matches</source>
      <translation>与最佳匹配相似</translation>
    </message>
    <message>
      <source>Like your starred “{title}”</source>
      <translation>与星标论文“{title}”相似</translation>
    </message>
    <message>
      <source>Like “{title}”</source>
      <translation>与“{title}”相似</translation>
    </message>
    <message>
      <source>Line {number} has over {limit:,} characters.</source>
      <translation>第 {number} 行超过了 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>Line {number} needs English on one side of = and Chinese on the other.</source>
      <translation>第 {number} 行的等号一侧应为英文，另一侧应为中文。</translation>
    </message>
    <message>
      <source>Linked from</source>
      <translation>链接到本文的笔记</translation>
    </message>
    <message>
      <source>List its models</source>
      <translation>列出模型</translation>
    </message>
    <message>
      <source>Look at the cited paper</source>
      <translation>查看所引论文</translation>
    </message>
    <message>
      <source>Look up</source>
      <translation>查找</translation>
    </message>
    <message>
      <source>Look up the titles</source>
      <translation>查找这些标题</translation>
    </message>
    <message>
      <source>Looking</source>
      <translation>正在查找</translation>
    </message>
    <message>
      <source>Looking…</source>
      <translation>正在查找…</translation>
    </message>
    <message>
      <source>Macros grow without end here, so no more of them were followed.</source>
      <translation>宏在这里无限展开，因此不再展开后面的宏。</translation>
    </message>
    <message>
      <source>Made on request</source>
      <translation>手动备份</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>论文地图</translation>
    </message>
    <message>
      <source>Mark as reading</source>
      <translation>标为在读</translation>
    </message>
    <message>
      <source>Mark finished</source>
      <translation>标为读完</translation>
    </message>
    <message>
      <source>Mark read</source>
      <translation>标为已读</translation>
    </message>
    <message>
      <source>Mark read and go on</source>
      <translation>标为已读并继续</translation>
    </message>
    <message>
      <source>Mark to read</source>
      <translation>标为待读</translation>
    </message>
    <message>
      <source>Mark unread</source>
      <translation>标为未读</translation>
    </message>
    <message>
      <source>Mark {count:,} read</source>
      <translation>{count:,} 篇标为已读</translation>
    </message>
    <message>
      <source>Markdown for pandoc</source>
      <translation>供 pandoc 使用的 Markdown</translation>
    </message>
    <message>
      <source>Markdown reading list</source>
      <translation>Markdown 阅读清单</translation>
    </message>
    <message>
      <source>Marks</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>Marks that you had removed came back on {count:,} {count:paper|papers}.</source>
      <translation>{count:,} 篇论文上重新出现了你移除过的标记。</translation>
    </message>
    <message>
      <source>Matches appear here as they are found.</source>
      <translation>找到的论文会陆续显示在这里。</translation>
    </message>
    <message>
      <source>Mend {count:,} {count:entry|entries} in a copy…</source>
      <translation>修正 {count:,} 条并另存…</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Merge into</source>
      <translation>合并到</translation>
    </message>
    <message>
      <source>Merge tags</source>
      <translation>合并标签</translation>
    </message>
    <message>
      <source>Merge two papers</source>
      <translation>合并两篇论文</translation>
    </message>
    <message>
      <source>Merge two papers…</source>
      <translation>合并两篇论文…</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>文件缺失</translation>
    </message>
    <message>
      <source>Missing picture</source>
      <translation>图片缺失</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model-written summary, not the authors’ abstract</source>
      <translation>由模型撰写的概述，并非作者的原始摘要</translation>
    </message>
    <message>
      <source>More like these</source>
      <translation>更多同类论文</translation>
    </message>
    <message>
      <source>More like this paper</source>
      <translation>更多相似论文</translation>
    </message>
    <message>
      <source>More…</source>
      <translation>更多…</translation>
    </message>
    <message>
      <source>Most results</source>
      <translation>结果数量上限</translation>
    </message>
    <message>
      <source>Move down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Move in the queue</source>
      <translation>调整阅读顺序</translation>
    </message>
    <message>
      <source>Move the tag</source>
      <translation>移动标签</translation>
    </message>
    <message>
      <source>Move to the Trash</source>
      <translation>删除到回收站</translation>
    </message>
    <message>
      <source>Move to the bottom</source>
      <translation>移到最后</translation>
    </message>
    <message>
      <source>Move to the top</source>
      <translation>移到最前</translation>
    </message>
    <message>
      <source>Move to the top level</source>
      <translation>移到顶层</translation>
    </message>
    <message>
      <source>Move up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>My PDFs that cite this paper…</source>
      <translation>引用这篇论文的 PDF…</translation>
    </message>
    <message>
      <source>My notes, tags and other marks</source>
      <translation>我的笔记、标签和其他标记</translation>
    </message>
    <message>
      <source>My papers</source>
      <translation>我的论文</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name a .tex or .md file for the draft. Its .bib is written beside it.</source>
      <translation>请为草稿指定一个 .tex 或 .md 文件，.bib 会写在它旁边。</translation>
    </message>
    <message>
      <source>Name a language in up to {limit} characters, such as French.</source>
      <translation>请填写一种语言，最多 {limit} 个字符，例如“法语”。</translation>
    </message>
    <message>
      <source>Name a server on this computer, or a service that speaks the OpenAI chat protocol. How good its translations and answers are depends on the model.</source>
      <translation>请指定本机上的服务器，或兼容 OpenAI 对话协议的服务。译文和回答的质量取决于模型。</translation>
    </message>
    <message>
      <source>Name the .bib file to keep current</source>
      <translation>为要自动更新的 .bib 文件命名</translation>
    </message>
    <message>
      <source>Name what to compare, such as “Method” or “Dataset”.</source>
      <translation>输入要对比的内容，例如“方法”或“数据集”。</translation>
    </message>
    <message>
      <source>Nearest: {papers}</source>
      <translation>最接近的是：{papers}</translation>
    </message>
    <message>
      <source>Nearly ready</source>
      <translation>即将就绪</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新论文</translation>
    </message>
    <message>
      <source>New key</source>
      <translation>新快捷键</translation>
    </message>
    <message>
      <source>Newest first</source>
      <translation>最新的在前</translation>
    </message>
    <message>
      <source>Next citation or link</source>
      <translation>下一个引用或链接</translation>
    </message>
    <message>
      <source>Next open PDF</source>
      <translation>下一个已打开的 PDF</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next paper</source>
      <translation>下一篇</translation>
    </message>
    <message>
      <source>Next view</source>
      <translation>下一个视图</translation>
    </message>
    <message>
      <source>No PDF for “{title}”. {cause}</source>
      <translation>未能获取“{title}”的 PDF。{cause}</translation>
    </message>
    <message>
      <source>No PDF is open.</source>
      <translation>没有已打开的 PDF。</translation>
    </message>
    <message>
      <source>No Zotero data folder was found in the usual places. Name it.</source>
      <translation>在常见位置没有找到 Zotero 数据文件夹。请指定该文件夹。</translation>
    </message>
    <message>
      <source>No Zotero library here</source>
      <translation>这里没有 Zotero 文库</translation>
    </message>
    <message>
      <source>No abstract</source>
      <translation>没有摘要</translation>
    </message>
    <message>
      <source>No abstract. Add one with Paper &gt; Edit details.</source>
      <translation>暂无摘要。可通过“论文 &gt; 编辑论文信息”添加。</translation>
    </message>
    <message>
      <source>No address is known for it.</source>
      <translation>没有它的下载地址。</translation>
    </message>
    <message>
      <source>No address is known for this paper’s PDF.</source>
      <translation>没有这篇论文的 PDF 地址。</translation>
    </message>
    <message>
      <source>No browser would open {address}</source>
      <translation>没有浏览器能打开 {address}</translation>
    </message>
    <message>
      <source>No complete copy yet</source>
      <translation>尚无完整副本</translation>
    </message>
    <message>
      <source>No copy can be kept in {path}: {cause}. Choose another folder.</source>
      <translation>无法在“{path}”中存放副本：{cause}。请选择其他文件夹。</translation>
    </message>
    <message>
      <source>No entry could be read. {cause}</source>
      <translation>没有读出任何条目。{cause}</translation>
    </message>
    <message>
      <source>No file is kept yet.</source>
      <translation>还没有自动更新的文件。</translation>
    </message>
    <message>
      <source>No highlights yet</source>
      <translation>还没有高亮</translation>
    </message>
    <message>
      <source>No key</source>
      <translation>清除快捷键</translation>
    </message>
    <message>
      <source>No keyring would take the key, so it is kept only until you quit.</source>
      <translation>没有可用的系统密钥环，密钥只保留到退出为止。</translation>
    </message>
    <message>
      <source>No library in {folder} is called “{name}”.</source>
      <translation>“{folder}”中没有名为“{name}”的文献库。</translation>
    </message>
    <message>
      <source>No library syncs through {folder} yet, but one does through {used}. To keep in step with that one, choose its folder.</source>
      <translation>还没有文献库通过“{folder}”同步，但有一个通过“{used}”同步。要与它保持一致，请选择它的文件夹。</translation>
    </message>
    <message>
      <source>No list of references was found in this PDF.</source>
      <translation>在此 PDF 中没有找到参考文献列表。</translation>
    </message>
    <message>
      <source>No longer in the abstract</source>
      <translation>摘要中已无此内容</translation>
    </message>
    <message>
      <source>No match</source>
      <translation>没有匹配项</translation>
    </message>
    <message>
      <source>No match for “{text}”</source>
      <translation>没有与“{text}”匹配的结果</translation>
    </message>
    <message>
      <source>No model server is set up. Choose one in the window, under View &gt; Translate and ask, or set {address} and {model}.</source>
      <translation>尚未设置模型服务器。请在窗口的“视图 &gt; 翻译与问答”中选择，或设置 {address} 和 {model}。</translation>
    </message>
    <message>
      <source>No new paper is untouched.</source>
      <translation>没有未处理的新论文。</translation>
    </message>
    <message>
      <source>No notes yet</source>
      <translation>还没有笔记</translation>
    </message>
    <message>
      <source>No other computer syncs through {folder} yet. Choose the same folder on the other one.</source>
      <translation>还没有其他电脑通过“{folder}”同步。请在另一台电脑上选择同一个文件夹。</translation>
    </message>
    <message>
      <source>No paper could be read. {cause}</source>
      <translation>未能读取任何论文。{cause}</translation>
    </message>
    <message>
      <source>No paper has every word</source>
      <translation>没有论文包含全部词语</translation>
    </message>
    <message>
      <source>No paper has the DOI {doi}.</source>
      <translation>没有 DOI 为 {doi} 的论文。</translation>
    </message>
    <message>
      <source>No paper has the DOI {doi}. Check that it is whole, and has no typo.</source>
      <translation>没有 DOI 为 {doi} 的论文。请检查它是否完整、有无错字。</translation>
    </message>
    <message>
      <source>No paper has the citation key “{key}”.</source>
      <translation>没有论文的引用键是“{key}”。</translation>
    </message>
    <message>
      <source>No paper has this PDF any more.</source>
      <translation>已没有论文带有这个 PDF。</translation>
    </message>
    <message>
      <source>No paper here has these words.</source>
      <translation>这里没有论文包含这些词。</translation>
    </message>
    <message>
      <source>No paper here lacks details that a look-up could give.</source>
      <translation>这里没有需要联网补全的论文。</translation>
    </message>
    <message>
      <source>No paper in the library has the key “{key}”.</source>
      <translation>文献库中没有引用键为“{key}”的论文。</translation>
    </message>
    <message>
      <source>No paper is close to this paragraph yet.</source>
      <translation>还没有与这一段相近的论文。</translation>
    </message>
    <message>
      <source>No paper on arXiv matches {query}.</source>
      <translation>arXiv 上没有与 {query} 匹配的论文。</translation>
    </message>
    <message>
      <source>No paper with an arXiv id lacks its abstract.</source>
      <translation>带 arXiv 编号的论文都已有摘要。</translation>
    </message>
    <message>
      <source>No paper with this title was found.</source>
      <translation>没有找到这个标题的论文。</translation>
    </message>
    <message>
      <source>No papers here</source>
      <translation>这里没有论文</translation>
    </message>
    <message>
      <source>No papers of your own yet</source>
      <translation>还没有自己的论文</translation>
    </message>
    <message>
      <source>No program would open {path}</source>
      <translation>没有程序能打开 {path}</translation>
    </message>
    <message>
      <source>No quote in this answer was found in the paper, so nothing bears it out.</source>
      <translation>这个回答摘引的文字都没有在论文中找到，因此无法核实。</translation>
    </message>
    <message>
      <source>No record of it was found, which does not make it wrong.</source>
      <translation>没有找到它的记录，但这不说明它有错。</translation>
    </message>
    <message>
      <source>No related papers are listed.</source>
      <translation>列表中没有相关论文。</translation>
    </message>
    <message>
      <source>No secure connection to {host} could be made ({cause}). If your network has a login page, log in. If it has its own certificate, set SSL_CERT_FILE.</source>
      <translation>无法与 {host} 建立安全连接（{cause}）。如果你的网络需要登录，请先登录；如果它使用自有证书，请设置 SSL_CERT_FILE。</translation>
    </message>
    <message>
      <source>No service knows a paper that is surely it.</source>
      <translation>各服务中都没有能确定是它的论文。</translation>
    </message>
    <message>
      <source>No stars yet</source>
      <translation>还没有星标论文</translation>
    </message>
    <message>
      <source>No such highlights</source>
      <translation>没有这样的高亮</translation>
    </message>
    <message>
      <source>No tag has this key. Right-click a tag to pin it.</source>
      <translation>此按键尚未绑定标签。右键单击标签即可绑定。</translation>
    </message>
    <message>
      <source>No title could be read in this reference, so it stays listed.</source>
      <translation>无法从这条参考文献中读出标题，因此它仍留在列表中。</translation>
    </message>
    <message>
      <source>No title could be read in this reference. Add the paper by hand.</source>
      <translation>无法从这条参考文献中读出标题。请手动添加这篇论文。</translation>
    </message>
    <message>
      <source>No title was found in the reference “{text}”.</source>
      <translation>参考文献“{text}”中没有找到标题。</translation>
    </message>
    <message>
      <source>No unread paper is near this interest.</source>
      <translation>这个兴趣下已没有未读论文。</translation>
    </message>
    <message>
      <source>No year</source>
      <translation>无年份</translation>
    </message>
    <message>
      <source>None of the {count:,} in {file} could be added. {cause}</source>
      <translation>{file} 中的 {count:,} 项都未能添加。{cause}</translation>
    </message>
    <message>
      <source>None of these papers has a PDF. Download or attach one first.</source>
      <translation>这些论文都没有 PDF。请先下载或添加。</translation>
    </message>
    <message>
      <source>None of your PDFs cites this paper.</source>
      <translation>你的 PDF 都没有引用这篇论文。</translation>
    </message>
    <message>
      <source>None yet. A version is kept whenever words are removed from the note.</source>
      <translation>暂无历史版本。每当从笔记中删除文字时，都会保留一个版本。</translation>
    </message>
    <message>
      <source>Not added again to the note on “{title}”.</source>
      <translation>未再次添加到“{title}”的笔记中。</translation>
    </message>
    <message>
      <source>Not among the record’s authors: {names}.</source>
      <translation>记录的作者中没有：{names}。</translation>
    </message>
    <message>
      <source>Not available</source>
      <translation>没有这一年</translation>
    </message>
    <message>
      <source>Not checked yet</source>
      <translation>尚未检查</translation>
    </message>
    <message>
      <source>Not cited yet</source>
      <translation>尚未引用</translation>
    </message>
    <message>
      <source>Not cited: {count:,} of {total:,}</source>
      <translation>未引用：{count:,} / {total:,}</translation>
    </message>
    <message>
      <source>Not finished yet</source>
      <translation>尚未完成</translation>
    </message>
    <message>
      <source>Not found</source>
      <translation>未找到</translation>
    </message>
    <message>
      <source>Not here yet</source>
      <translation>尚未收录</translation>
    </message>
    <message>
      <source>Not in your library. It can be looked up online.</source>
      <translation>文献库中没有，可以联网查找。</translation>
    </message>
    <message>
      <source>Not in {edition}</source>
      <translation>{edition} 中没有此文</translation>
    </message>
    <message>
      <source>Not in “{view}”</source>
      <translation>不在“{view}”中</translation>
    </message>
    <message>
      <source>Not mended in {key}: {cause}</source>
      <translation>{key} 中未修正：{cause}</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>暂不</translation>
    </message>
    <message>
      <source>Not read yet, most cited first</source>
      <translation>未读文献，按被引次数排序</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>Not synced</source>
      <translation>未能同步</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>笔记</translation>
    </message>
    <message>
      <source>Note on “{title}”</source>
      <translation>笔记：{title}</translation>
    </message>
    <message>
      <source>Notes left out, as they belong to no paper</source>
      <translation>未导入的独立笔记</translation>
    </message>
    <message>
      <source>Notes on tags</source>
      <translation>标签笔记</translation>
    </message>
    <message>
      <source>Nothing answers at {address}. Start the model server, or check its address.</source>
      <translation>{address} 没有响应。请启动模型服务器，或检查地址。</translation>
    </message>
    <message>
      <source>Nothing cited</source>
      <translation>没有被引文献</translation>
    </message>
    <message>
      <source>Nothing dismissed</source>
      <translation>没有已忽略的论文</translation>
    </message>
    <message>
      <source>Nothing followed yet</source>
      <translation>还没有关注</translation>
    </message>
    <message>
      <source>Nothing has this name.</source>
      <translation>没有找到匹配项。</translation>
    </message>
    <message>
      <source>Nothing is cited, so {file} was left as it is.</source>
      <translation>没有任何引用，因此 {file} 保持原样。</translation>
    </message>
    <message>
      <source>Nothing is sent to {host} until you agree in the set-up.</source>
      <translation>在你于设置中同意之前，不会向 {host} 发送任何内容。</translation>
    </message>
    <message>
      <source>Nothing new</source>
      <translation>没有新论文</translation>
    </message>
    <message>
      <source>Nothing read yet</source>
      <translation>还没有已读论文</translation>
    </message>
    <message>
      <source>Nothing to redo</source>
      <translation>没有可重做的操作</translation>
    </message>
    <message>
      <source>Nothing to suggest yet</source>
      <translation>暂无推荐</translation>
    </message>
    <message>
      <source>Nothing to undo</source>
      <translation>没有可撤销的操作</translation>
    </message>
    <message>
      <source>Nothing was deleted. To delete them all the same, add --yes.</source>
      <translation>未删除任何内容。若仍要删除，请加上 --yes。</translation>
    </message>
    <message>
      <source>Nothing was saved, as {file} has changed. Look over its new check, in which your choices are kept, and save again.</source>
      <translation>{file} 已被改动，因此未保存。请查看新的核对结果（你的选择仍保留），然后再次保存。</translation>
    </message>
    <message>
      <source>Nothing was sent.</source>
      <translation>没有发送任何内容。</translation>
    </message>
    <message>
      <source>Nothing yet. Imports, marks and notes will be listed here.</source>
      <translation>暂无记录。导入、标记和笔记都会列在这里。</translation>
    </message>
    <message>
      <source>Obsidian folder, one file a paper</source>
      <translation>Obsidian 文件夹（每篇论文一个文件）</translation>
    </message>
    <message>
      <source>One on each line, as in a .bib file. All are exported.</source>
      <translation>每行一个，写法与 .bib 文件相同。这些字段都会导出。</translation>
    </message>
    <message>
      <source>One paper cannot be followed. Give a category, an author or a search.</source>
      <translation>无法关注单篇论文。请输入分类、作者或搜索关键词。</translation>
    </message>
    <message>
      <source>One paper’s PDF, with its highlights</source>
      <translation>一篇论文的 PDF，带高亮</translation>
    </message>
    <message>
      <source>One refresh brings at most {limit:,} of its papers. The next one goes on.</source>
      <translation>每次刷新最多获取其 {limit:,} 篇论文，下次刷新时继续。</translation>
    </message>
    <message>
      <source>Only TeX can tell what “{name}” stands for.</source>
      <translation>只有 TeX 能确定“{name}”指什么。</translation>
    </message>
    <message>
      <source>Only a model-written summary was read, and not the authors’ words.</source>
      <translation>只读了模型撰写的概述，并非作者原文。</translation>
    </message>
    <message>
      <source>Only another version is known: “{title}”, {edition}.</source>
      <translation>只找到另一个版本：“{title}”，{edition}。</translation>
    </message>
    <message>
      <source>Only another version was found: {version}.</source>
      <translation>只找到了另一个版本：{version}。</translation>
    </message>
    <message>
      <source>Only in a tag’s note</source>
      <translation>只在标签的笔记中找到</translation>
    </message>
    <message>
      <source>Only the abstract was read, as the PDF has no text.</source>
      <translation>PDF 没有文字，因此只读了摘要。</translation>
    </message>
    <message>
      <source>Only the abstract was read, as the PDF is not stored.</source>
      <translation>尚未保存 PDF，因此只读了摘要。</translation>
    </message>
    <message>
      <source>Only the first {count:,} were asked for.</source>
      <translation>只查询了前 {count:,} 篇。</translation>
    </message>
    <message>
      <source>Only the first {count} columns were written.</source>
      <translation>只写入了前 {count} 列。</translation>
    </message>
    <message>
      <source>Only the first {limit:,} of {count:,} unknown entries were looked up.</source>
      <translation>{count:,} 个未能核实的条目中，只查询了前 {limit:,} 个。</translation>
    </message>
    <message>
      <source>Only the mirrors that you named were asked, and not {services}.</source>
      <translation>只查询了你指定的镜像，没有查询 {services}。</translation>
    </message>
    <message>
      <source>Only the papers not cited yet</source>
      <translation>只看尚未引用的论文</translation>
    </message>
    <message>
      <source>Only {count:,} of {total:,} papers arrived, and {count:it was|they were} kept. {cause}</source>
      <translation>{total:,} 篇论文中只收到 {count:,} 篇，已保留。{cause}</translation>
    </message>
    <message>
      <source>Only “{view}” was searched.</source>
      <translation>本次仅搜索了“{view}”。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open PDFs</source>
      <translation>已打开的 PDF</translation>
    </message>
    <message>
      <source>Open a tag’s draft</source>
      <translation>打开某个标签的草稿</translation>
    </message>
    <message>
      <source>Open as a draft</source>
      <translation>作为草稿打开</translation>
    </message>
    <message>
      <source>Open in another program</source>
      <translation>用其他程序打开</translation>
    </message>
    <message>
      <source>Open in the browser</source>
      <translation>在浏览器中打开</translation>
    </message>
    <message>
      <source>Open it as it is</source>
      <translation>按现状打开</translation>
    </message>
    <message>
      <source>Open library…</source>
      <translation>打开文献库…</translation>
    </message>
    <message>
      <source>Open on OpenReview</source>
      <translation>在 OpenReview 中打开</translation>
    </message>
    <message>
      <source>Open the code</source>
      <translation>打开代码</translation>
    </message>
    <message>
      <source>Open the default library</source>
      <translation>打开默认文献库</translation>
    </message>
    <message>
      <source>Open the page</source>
      <translation>打开论文网页</translation>
    </message>
    <message>
      <source>Open the tag’s draft</source>
      <translation>打开标签草稿</translation>
    </message>
    <message>
      <source>Opening</source>
      <translation>正在打开</translation>
    </message>
    <message>
      <source>Or whole conferences, to browse</source>
      <translation>或获取整届会议，用于浏览</translation>
    </message>
    <message>
      <source>Oral</source>
      <translation>Oral</translation>
    </message>
    <message>
      <source>Orange</source>
      <translation>橙色</translation>
    </message>
    <message>
      <source>Order of import</source>
      <translation>导入顺序</translation>
    </message>
    <message>
      <source>Other annotations left out, such as those in snapshots and EPUBs</source>
      <translation>未导入的其他注释，如快照和 EPUB 中的注释</translation>
    </message>
    <message>
      <source>Other keys</source>
      <translation>其他引用键</translation>
    </message>
    <message>
      <source>Other views</source>
      <translation>其他视图</translation>
    </message>
    <message>
      <source>Other words were passed over on {count:,} {count:line|lines}, such as “{text}”.</source>
      <translation>有 {count:,} 行的其他文字被略过，如“{text}”。</translation>
    </message>
    <message>
      <source>Outline</source>
      <translation>大纲</translation>
    </message>
    <message>
      <source>Outside this search</source>
      <translation>不在本次搜索结果中</translation>
    </message>
    <message>
      <source>P&amp;DF</source>
      <translation>PDF(&amp;D)</translation>
    </message>
    <message>
      <source>PDF</source>
      <translation>PDF</translation>
    </message>
    <message>
      <source>PDF files (*.pdf *.PDF)</source>
      <translation>PDF 文件 (*.pdf *.PDF)</translation>
    </message>
    <message>
      <source>PDFs are written to a file or a folder. Name one.</source>
      <translation>PDF 只能写入文件或文件夹。请指定一个。</translation>
    </message>
    <message>
      <source>PDFs that are not on this computer</source>
      <translation>不在这台电脑上的 PDF</translation>
    </message>
    <message>
      <source>PDFs with their highlights</source>
      <translation>带高亮的 PDF</translation>
    </message>
    <message>
      <source>PDFs: {got:,} downloaded, {had:,} here already, {failed:,} failed</source>
      <translation>PDF：已下载 {got:,} 个，已有 {had:,} 个，失败 {failed:,} 个</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>网页</translation>
    </message>
    <message>
      <source>Page range</source>
      <translation>页码</translation>
    </message>
    <message>
      <source>Page {page}</source>
      <translation>第 {page} 页</translation>
    </message>
    <message>
      <source>Page {page} of {file} is damaged.</source>
      <translation>{file} 的第 {page} 页已损坏。</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Pages follow the theme</source>
      <translation>页面跟随主题</translation>
    </message>
    <message>
      <source>Paper</source>
      <translation>论文</translation>
    </message>
    <message>
      <source>Paper {id} has no stored PDF. Download or attach one first.</source>
      <translation>论文 {id} 没有已保存的 PDF。请先下载或添加一份。</translation>
    </message>
    <message>
      <source>Paper {id}, “{title}”</source>
      <translation>论文 {id}，“{title}”</translation>
    </message>
    <message>
      <source>Papers</source>
      <translation>论文</translation>
    </message>
    <message>
      <source>Papers appear here as soon as they match.</source>
      <translation>符合条件的论文会自动出现在这里。</translation>
    </message>
    <message>
      <source>Papers by an author</source>
      <translation>某位作者的论文</translation>
    </message>
    <message>
      <source>Papers by an author…</source>
      <translation>某位作者的论文…</translation>
    </message>
    <message>
      <source>Papers by this author</source>
      <translation>该作者的论文</translation>
    </message>
    <message>
      <source>Papers close to the paragraph at the caret that you have not cited appear here.</source>
      <translation>与光标所在段落相近、但尚未引用的论文会出现在这里。</translation>
    </message>
    <message>
      <source>Papers move in Starred, sorted by “Your order”, with no search.</source>
      <translation>要调整顺序，请打开“星标”，按“自定顺序”排序，并清除搜索。</translation>
    </message>
    <message>
      <source>Papers that have one</source>
      <translation>带有笔记、高亮、标签或代码的论文</translation>
    </message>
    <message>
      <source>Papers to add</source>
      <translation>要添加的论文</translation>
    </message>
    <message>
      <source>Papers to link to</source>
      <translation>可链接的论文</translation>
    </message>
    <message>
      <source>Papers with this tag stand here, with their notes and highlights.</source>
      <translation>带这个标签的论文及其笔记和高亮会列在这里。</translation>
    </message>
    <message>
      <source>Papers, marks, notes and PDFs stay in step from then on. If another library is there already, you are asked before anything moves.</source>
      <translation>此后论文、标记、笔记和 PDF 都会保持同步。如果那里已有另一个文献库，传输任何内容之前都会先询问你。</translation>
    </message>
    <message>
      <source>Partly accepted</source>
      <translation>部分接受</translation>
    </message>
    <message>
      <source>Passed over {count:,} {count:row|rows} of totals, footers or repeated headers in {file} ({rows}).</source>
      <translation>已略过 {file} 中的 {count:,} 行合计、页脚或重复表头（{rows}）。</translation>
    </message>
    <message>
      <source>Passed over, as they are not papers: {counts}.</source>
      <translation>以下内容不是论文，已略过：{counts}。</translation>
    </message>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Password…</source>
      <translation>输入密码…</translation>
    </message>
    <message>
      <source>Picture</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Pin</source>
      <translation>绑定按键</translation>
    </message>
    <message>
      <source>Pin it</source>
      <translation>固定</translation>
    </message>
    <message>
      <source>Pin the preview, or unpin</source>
      <translation>固定或取消固定预览</translation>
    </message>
    <message>
      <source>Pin to a key</source>
      <translation>绑定到数字键</translation>
    </message>
    <message>
      <source>Pink</source>
      <translation>粉色</translation>
    </message>
    <message>
      <source>Pinned tag {number}</source>
      <translation>快捷标签 {number}</translation>
    </message>
    <message>
      <source>Pinned tags</source>
      <translation>快捷标签</translation>
    </message>
    <message>
      <source>Point at words such as “Figure 2” first.</source>
      <translation>请先指向“Figure 2”“图 2”之类的文字。</translation>
    </message>
    <message>
      <source>Press Esc again to discard what you typed.</source>
      <translation>再按一次 Esc 将放弃已输入的内容。</translation>
    </message>
    <message>
      <source>Press {key} on a paper to keep it for later.</source>
      <translation>选中论文后按 {key}，留待以后细读。</translation>
    </message>
    <message>
      <source>Press {key} on a paper to write one. It saves itself.</source>
      <translation>选中论文后按 {key} 写笔记，内容会自动保存。</translation>
    </message>
    <message>
      <source>Press {key} on each to open it there.</source>
      <translation>在这样的论文上按 {key} 即可打开浏览器。</translation>
    </message>
    <message>
      <source>Press {key} to dismiss a paper and go on.</source>
      <translation>按 {key} 忽略论文，并转到下一篇。</translation>
    </message>
    <message>
      <source>Press {key} to mark a paper read and go on.</source>
      <translation>按 {key} 将论文标为已读，并转到下一篇。</translation>
    </message>
    <message>
      <source>Previous citation or link</source>
      <translation>上一个引用或链接</translation>
    </message>
    <message>
      <source>Previous open PDF</source>
      <translation>上一个已打开的 PDF</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous paper</source>
      <translation>上一篇</translation>
    </message>
    <message>
      <source>Previous view</source>
      <translation>上一个视图</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Provisional title</source>
      <translation>暂定标题</translation>
    </message>
    <message>
      <source>Purple</source>
      <translation>紫色</translation>
    </message>
    <message>
      <source>Put back</source>
      <translation>还原</translation>
    </message>
    <message>
      <source>Put back from the Trash</source>
      <translation>从回收站还原</translation>
    </message>
    <message>
      <source>Put in the note ({key})</source>
      <translation>追加到笔记（{key}）</translation>
    </message>
    <message>
      <source>Put the marked words back</source>
      <translation>放回标出的文字</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Quit and lose them</source>
      <translation>放弃笔记并退出</translation>
    </message>
    <message>
      <source>Quote</source>
      <translation>摘引</translation>
    </message>
    <message>
      <source>Quote in the draft</source>
      <translation>摘引到草稿</translation>
    </message>
    <message>
      <source>Quote in the note</source>
      <translation>摘引到笔记</translation>
    </message>
    <message>
      <source>RIS</source>
      <translation>RIS</translation>
    </message>
    <message>
      <source>Read</source>
      <translation>已读</translation>
    </message>
    <message>
      <source>Read beside</source>
      <translation>对照阅读</translation>
    </message>
    <message>
      <source>Read it</source>
      <translation>阅读</translation>
    </message>
    <message>
      <source>Read the PDF</source>
      <translation>阅读 PDF</translation>
    </message>
    <message>
      <source>Read “{typed}” as “{text}”</source>
      <translation>已将“{typed}”更正为“{text}”</translation>
    </message>
    <message>
      <source>Read, search, tag and annotate conference abstracts on your own computer.</source>
      <translation>在自己的电脑上阅读、搜索、标记和批注会议论文摘要。</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>在读</translation>
    </message>
    <message>
      <source>Reading page numbers</source>
      <translation>正在读取页码</translation>
    </message>
    <message>
      <source>Reading queue</source>
      <translation>阅读队列</translation>
    </message>
    <message>
      <source>Reading references</source>
      <translation>正在读取参考文献</translation>
    </message>
    <message>
      <source>Reading…</source>
      <translation>正在读取…</translation>
    </message>
    <message>
      <source>Rebuild the search index</source>
      <translation>重建搜索索引</translation>
    </message>
    <message>
      <source>Recover…</source>
      <translation>恢复…</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redo in the draft</source>
      <translation>在草稿中重做</translation>
    </message>
    <message>
      <source>Redo {step}</source>
      <translation>重做{step}</translation>
    </message>
    <message>
      <source>Redone: {step}</source>
      <translation>已重做：{step}</translation>
    </message>
    <message>
      <source>References</source>
      <translation>参考文献</translation>
    </message>
    <message>
      <source>References…</source>
      <translation>参考文献…</translation>
    </message>
    <message>
      <source>Refresh follows</source>
      <translation>刷新关注</translation>
    </message>
    <message>
      <source>Related</source>
      <translation>相关论文</translation>
    </message>
    <message>
      <source>Related papers are hidden, and a question is answered by those.</source>
      <translation>相关论文已隐藏，而提问的结果就在其中。</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove PDFs</source>
      <translation>移除 PDF</translation>
    </message>
    <message>
      <source>Remove every new paper that you have not starred, tagged, noted or edited.</source>
      <translation>移除所有未加星标、标签、笔记且未编辑过的新论文。</translation>
    </message>
    <message>
      <source>Remove from My papers</source>
      <translation>移出我的论文</translation>
    </message>
    <message>
      <source>Remove the highlight</source>
      <translation>移除高亮</translation>
    </message>
    <message>
      <source>Removed files take {size}, so that you can undo.</source>
      <translation>为便于撤销，已移除的文件仍占用 {size}。</translation>
    </message>
    <message>
      <source>Removed words are kept under Note &gt; Earlier versions.</source>
      <translation>删除的文字保存在“笔记 &gt; 历史版本”中。</translation>
    </message>
    <message>
      <source>Rename the column</source>
      <translation>重命名列</translation>
    </message>
    <message>
      <source>Rename the search</source>
      <translation>重命名搜索</translation>
    </message>
    <message>
      <source>Rename the tag</source>
      <translation>重命名标签</translation>
    </message>
    <message>
      <source>Rename…</source>
      <translation>重命名…</translation>
    </message>
    <message>
      <source>Repeated key</source>
      <translation>引用键重复</translation>
    </message>
    <message>
      <source>Replace it</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replace them</source>
      <translation>全部替换</translation>
    </message>
    <message>
      <source>Replace {file}?</source>
      <translation>替换 {file}？</translation>
    </message>
    <message>
      <source>Reset all</source>
      <translation>全部重置</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore a backup</source>
      <translation>从备份恢复</translation>
    </message>
    <message>
      <source>Restore a backup or a complete copy…</source>
      <translation>从备份或完整副本恢复…</translation>
    </message>
    <message>
      <source>Restore a complete copy</source>
      <translation>从完整副本恢复</translation>
    </message>
    <message>
      <source>Restore a complete copy…</source>
      <translation>从完整副本恢复…</translation>
    </message>
    <message>
      <source>Restore this backup</source>
      <translation>恢复此备份</translation>
    </message>
    <message>
      <source>Restore this whole version</source>
      <translation>恢复整个版本</translation>
    </message>
    <message>
      <source>Restored. The library as it was is in {path}</source>
      <translation>已恢复。恢复前的文献库保存在 {path}</translation>
    </message>
    <message>
      <source>Restoring</source>
      <translation>正在恢复</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>无误</translation>
    </message>
    <message>
      <source>Rotate the pages</source>
      <translation>旋转页面</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save a copy…</source>
      <translation>保存副本…</translation>
    </message>
    <message>
      <source>Save a mended copy…</source>
      <translation>另存修正后的副本…</translation>
    </message>
    <message>
      <source>Save the PDF from your browser into {folder}, and it opens here.</source>
      <translation>在浏览器中将 PDF 保存到 {folder}，它就会在这里打开。</translation>
    </message>
    <message>
      <source>Save the mended bibliography</source>
      <translation>保存修正后的参考文献</translation>
    </message>
    <message>
      <source>Save the search</source>
      <translation>保存搜索</translation>
    </message>
    <message>
      <source>Save this search…</source>
      <translation>保存此搜索…</translation>
    </message>
    <message>
      <source>Saved</source>
      <translation>已保存</translation>
    </message>
    <message>
      <source>Saved search</source>
      <translation>保存的搜索</translation>
    </message>
    <message>
      <source>Saved searches left out</source>
      <translation>未导入的已保存搜索</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Saving works again, and everything is saved.</source>
      <translation>保存已恢复正常，所有内容均已保存。</translation>
    </message>
    <message>
      <source>Saving…</source>
      <translation>正在保存…</translation>
    </message>
    <message>
      <source>Says “{name}”</source>
      <translation>写作“{name}”</translation>
    </message>
    <message>
      <source>Scroll down</source>
      <translation>向下滚动</translation>
    </message>
    <message>
      <source>Scroll to zoom, drag to select, right-drag to move</source>
      <translation>滚轮缩放，拖动选择，右键拖动平移</translation>
    </message>
    <message>
      <source>Scroll up</source>
      <translation>向上滚动</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search arXiv</source>
      <translation>搜索 arXiv</translation>
    </message>
    <message>
      <source>Search arXiv…</source>
      <translation>搜索 arXiv…</translation>
    </message>
    <message>
      <source>Search as typed</source>
      <translation>按原样搜索</translation>
    </message>
    <message>
      <source>Search papers and notes, or describe the paper that you have in mind</source>
      <translation>搜索论文和笔记，或描述你想找的那篇论文</translation>
    </message>
    <message>
      <source>Search syntax</source>
      <translation>搜索语法</translation>
    </message>
    <message>
      <source>Searches</source>
      <translation>已保存的搜索</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>正在搜索…</translation>
    </message>
    <message>
      <source>Searching… The list below is from before.</source>
      <translation>正在搜索…下方仍是之前的列表。</translation>
    </message>
    <message>
      <source>Searching… What you type is kept for the results.</source>
      <translation>正在搜索…你的按键会在结果出来后生效。</translation>
    </message>
    <message>
      <source>See more</source>
      <translation>查看更多</translation>
    </message>
    <message>
      <source>Select a figure or an area</source>
      <translation>选择插图或区域</translation>
    </message>
    <message>
      <source>Select a highlight first.</source>
      <translation>请先选中一处高亮。</translation>
    </message>
    <message>
      <source>Select all papers</source>
      <translation>全选论文</translation>
    </message>
    <message>
      <source>Select from 2 to {count:,} papers to compare.</source>
      <translation>请选择 2 到 {count:,} 篇论文进行对比。</translation>
    </message>
    <message>
      <source>Select one more sentence</source>
      <translation>多选一句</translation>
    </message>
    <message>
      <source>Select one sentence less</source>
      <translation>少选一句</translation>
    </message>
    <message>
      <source>Select some words first, or press “{key}” to select a sentence.</source>
      <translation>请先选中文字，或按“{key}”选中一句。</translation>
    </message>
    <message>
      <source>Select some words in an abstract and press {key}.</source>
      <translation>在摘要中选中文字，然后按 {key}。</translation>
    </message>
    <message>
      <source>Select the next sentence</source>
      <translation>选中下一句</translation>
    </message>
    <message>
      <source>Select the next too</source>
      <translation>加选下一篇</translation>
    </message>
    <message>
      <source>Select the page</source>
      <translation>选择整页</translation>
    </message>
    <message>
      <source>Select the previous sentence</source>
      <translation>选中上一句</translation>
    </message>
    <message>
      <source>Select the previous too</source>
      <translation>加选上一篇</translation>
    </message>
    <message>
      <source>Selected every section.</source>
      <translation>已选择所有分组。</translation>
    </message>
    <message>
      <source>Selected on the map</source>
      <translation>地图中选中的论文</translation>
    </message>
    <message>
      <source>Selected the exact matches and the related papers.</source>
      <translation>已选中精确匹配和相关论文。</translation>
    </message>
    <message>
      <source>Selected the exact matches. {key} again adds the related papers.</source>
      <translation>已选中精确匹配。再按 {key} 可加选相关论文。</translation>
    </message>
    <message>
      <source>Selected the related papers. {key} again adds the exact matches.</source>
      <translation>已选中相关论文。再按 {key} 可加选精确匹配。</translation>
    </message>
    <message>
      <source>Selected this section. {key} again adds the others.</source>
      <translation>已选择本组。再按 {key} 加入其余各组。</translation>
    </message>
    <message>
      <source>Semantic Scholar does not know this paper.</source>
      <translation>Semantic Scholar 没有收录这篇论文。</translation>
    </message>
    <message>
      <source>Semantic Scholar lists none.</source>
      <translation>Semantic Scholar 没有列出任何论文。</translation>
    </message>
    <message>
      <source>Send</source>
      <translation>发送</translation>
    </message>
    <message>
      <source>Send text to another computer?</source>
      <translation>把文字发送到另一台电脑？</translation>
    </message>
    <message>
      <source>Sent {time}, nothing received</source>
      <translation>{time} 已发送，未收到内容</translation>
    </message>
    <message>
      <source>Server</source>
      <translation>服务器</translation>
    </message>
    <message>
      <source>Set up a model to translate and ask…</source>
      <translation>设置用于翻译和问答的模型…</translation>
    </message>
    <message>
      <source>Set up…</source>
      <translation>设置…</translation>
    </message>
    <message>
      <source>Settle the conflict</source>
      <translation>处理冲突</translation>
    </message>
    <message>
      <source>Settle the conflict…</source>
      <translation>处理冲突…</translation>
    </message>
    <message>
      <source>Several other libraries sync through {folder}.</source>
      <translation>另有多个文献库通过“{folder}”同步。</translation>
    </message>
    <message>
      <source>Several papers have its title.</source>
      <translation>有多篇论文使用这个标题。</translation>
    </message>
    <message>
      <source>Share of this view that is read</source>
      <translation>当前视图的已读比例</translation>
    </message>
    <message>
      <source>Shares: {terms}</source>
      <translation>共同关键词：{terms}</translation>
    </message>
    <message>
      <source>Short (ICML)</source>
      <translation>简称（ICML）</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show Chinese for terms</source>
      <translation>显示术语的中文释义</translation>
    </message>
    <message>
      <source>Show For you</source>
      <translation>显示“为你推荐”</translation>
    </message>
    <message>
      <source>Show My papers</source>
      <translation>显示我的论文</translation>
    </message>
    <message>
      <source>Show all papers</source>
      <translation>显示全部论文</translation>
    </message>
    <message>
      <source>Show all {count:,}</source>
      <translation>显示全部 {count:,} 项</translation>
    </message>
    <message>
      <source>Show all {count:,} authors</source>
      <translation>显示全部 {count:,} 位作者</translation>
    </message>
    <message>
      <source>Show dismissed papers</source>
      <translation>显示已忽略的论文</translation>
    </message>
    <message>
      <source>Show fewer</source>
      <translation>收起</translation>
    </message>
    <message>
      <source>Show finished papers</source>
      <translation>显示已读完的论文</translation>
    </message>
    <message>
      <source>Show highlights</source>
      <translation>显示高亮</translation>
    </message>
    <message>
      <source>Show in the library</source>
      <translation>在文献库中显示</translation>
    </message>
    <message>
      <source>Show in the library  (o)</source>
      <translation>在文献库中显示（o）</translation>
    </message>
    <message>
      <source>Show new papers</source>
      <translation>显示新论文</translation>
    </message>
    <message>
      <source>Show papers with notes</source>
      <translation>显示有笔记的论文</translation>
    </message>
    <message>
      <source>Show read papers</source>
      <translation>显示已读论文</translation>
    </message>
    <message>
      <source>Show related papers</source>
      <translation>显示相关论文</translation>
    </message>
    <message>
      <source>Show starred papers</source>
      <translation>显示星标论文</translation>
    </message>
    <message>
      <source>Show the .bib files that are kept current…</source>
      <translation>查看自动更新的 .bib 文件…</translation>
    </message>
    <message>
      <source>Show the Trash</source>
      <translation>显示回收站</translation>
    </message>
    <message>
      <source>Show the highlights of a tag…</source>
      <translation>显示某个标签的高亮…</translation>
    </message>
    <message>
      <source>Show the highlights of one colour…</source>
      <translation>显示某种颜色的高亮…</translation>
    </message>
    <message>
      <source>Show the note</source>
      <translation>显示笔记</translation>
    </message>
    <message>
      <source>Show unread papers</source>
      <translation>显示未读论文</translation>
    </message>
    <message>
      <source>Show what my papers cite</source>
      <translation>显示我的论文引用的文献</translation>
    </message>
    <message>
      <source>Show what the papers of a tag cite…</source>
      <translation>显示某个标签下的论文引用的文献…</translation>
    </message>
    <message>
      <source>Show {count:,} more</source>
      <translation>再显示 {count:,} 条</translation>
    </message>
    <message>
      <source>Showing results for “{text}”</source>
      <translation>以下是“{text}”的搜索结果</translation>
    </message>
    <message>
      <source>Similar papers</source>
      <translation>相似论文</translation>
    </message>
    <message>
      <source>Simplified Chinese (GB18030)</source>
      <translation>简体中文（GB18030）</translation>
    </message>
    <message>
      <source>Since published</source>
      <translation>已正式发表</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>减小字号</translation>
    </message>
    <message>
      <source>Snapshots of web pages left out</source>
      <translation>未导入的网页快照</translation>
    </message>
    <message>
      <source>Some marks are not saved</source>
      <translation>部分标记尚未保存</translation>
    </message>
    <message>
      <source>Some marks of “{title}” were left out. {cause}</source>
      <translation>“{title}”的部分标记未导入。{cause}</translation>
    </message>
    <message>
      <source>Some unsaved notes could not be put back on their papers. Their text is in {path}</source>
      <translation>部分未保存的笔记无法放回对应的论文，其内容保存在 {path}</translation>
    </message>
    <message>
      <source>Something unexpected went wrong ({summary}). The details are in {path}</source>
      <translation>发生意外错误（{summary}）。详情见 {path}</translation>
    </message>
    <message>
      <source>Something unexpected went wrong ({summary}). The log {path} could not be written: {cause}.</source>
      <translation>发生意外错误（{summary}）。无法写入日志 {path}：{cause}。</translation>
    </message>
    <message>
      <source>Sort</source>
      <translation>排序</translation>
    </message>
    <message>
      <source>Sort by</source>
      <translation>排序方式</translation>
    </message>
    <message>
      <source>Split above and below</source>
      <translation>上下分屏</translation>
    </message>
    <message>
      <source>Split side by side</source>
      <translation>左右分屏</translation>
    </message>
    <message>
      <source>Split the reader</source>
      <translation>分屏阅读</translation>
    </message>
    <message>
      <source>Spotlight</source>
      <translation>Spotlight</translation>
    </message>
    <message>
      <source>Standard input has more than {limit:,} characters.</source>
      <translation>标准输入超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>Standard input is empty. To clear a note, give "" as its text.</source>
      <translation>标准输入为空。如需清空笔记，请以 "" 作为内容。</translation>
    </message>
    <message>
      <source>Standard input is not UTF-8 text (byte {place}).</source>
      <translation>标准输入不是 UTF-8 文本（第 {place} 字节）。</translation>
    </message>
    <message>
      <source>Standard output cannot hold both the papers and --json. Name a file.</source>
      <translation>标准输出不能同时包含论文和 --json 的结果，请指定一个文件。</translation>
    </message>
    <message>
      <source>Standard output is closed, so the result cannot be printed.</source>
      <translation>标准输出已关闭，无法打印结果。</translation>
    </message>
    <message>
      <source>Star</source>
      <translation>星标</translation>
    </message>
    <message>
      <source>Star a paper with {key}, and unread ones like it appear here.</source>
      <translation>按 {key} 给论文加星标，相似的未读论文就会出现在这里。</translation>
    </message>
    <message>
      <source>Star all {count:,}</source>
      <translation>{count:,} 篇加星标</translation>
    </message>
    <message>
      <source>Star for later</source>
      <translation>加星标</translation>
    </message>
    <message>
      <source>Starred</source>
      <translation>星标</translation>
    </message>
    <message>
      <source>Start a new library?</source>
      <translation>新建文献库？</translation>
    </message>
    <message>
      <source>Start an empty library</source>
      <translation>新建空文献库</translation>
    </message>
    <message>
      <source>Still searching {count:,} more {count:paper|papers}…</source>
      <translation>还有 {count:,} 篇论文正在搜索…</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop copying</source>
      <translation>停止复制</translation>
    </message>
    <message>
      <source>Stop it</source>
      <translation>中止</translation>
    </message>
    <message>
      <source>Stop keeping it</source>
      <translation>停止更新</translation>
    </message>
    <message>
      <source>Stop waiting for PDFs</source>
      <translation>停止等待 PDF</translation>
    </message>
    <message>
      <source>Stored PDFs</source>
      <translation>已保存的 PDF</translation>
    </message>
    <message>
      <source>Stored PDFs: list, remove or delete…</source>
      <translation>已保存的 PDF：查看、移除或删除…</translation>
    </message>
    <message>
      <source>Such as {example}</source>
      <translation>例如 {example}</translation>
    </message>
    <message>
      <source>Suggestions follow once the library’s topics are found.</source>
      <translation>找到文献库的主题后，就会给出建议。</translation>
    </message>
    <message>
      <source>Sync</source>
      <translation>同步</translation>
    </message>
    <message>
      <source>Sync after the restore</source>
      <translation>恢复后的同步</translation>
    </message>
    <message>
      <source>Sync changed {count:,} {count:paper|papers}.</source>
      <translation>同步更改了 {count:,} 篇论文。</translation>
    </message>
    <message>
      <source>Sync folder out of reach</source>
      <translation>无法访问同步文件夹</translation>
    </message>
    <message>
      <source>Sync is off. Name a folder, as in: reader sync FOLDER</source>
      <translation>同步未开启。请指定文件夹，例如：reader sync FOLDER</translation>
    </message>
    <message>
      <source>Sync is off. Nothing was removed, here or in the folder.</source>
      <translation>同步已停用。本机和文件夹中的内容都没有删除。</translation>
    </message>
    <message>
      <source>Sync it too</source>
      <translation>也同步</translation>
    </message>
    <message>
      <source>Sync now</source>
      <translation>立即同步</translation>
    </message>
    <message>
      <source>Sync then waits until you choose how it goes on.</source>
      <translation>之后同步会暂停，等你选择如何继续。</translation>
    </message>
    <message>
      <source>Sync this copy too?</source>
      <translation>这个副本也要同步吗？</translation>
    </message>
    <message>
      <source>Sync waits for you</source>
      <translation>同步等待你的决定</translation>
    </message>
    <message>
      <source>Synced {time} with {names}</source>
      <translation>{time} 已与 {names} 同步</translation>
    </message>
    <message>
      <source>Synced {time}, no other computer yet</source>
      <translation>{time} 已同步，还没有其他电脑</translation>
    </message>
    <message>
      <source>Syncing…</source>
      <translation>正在同步…</translation>
    </message>
    <message>
      <source>Sync…</source>
      <translation>同步…</translation>
    </message>
    <message>
      <source>Tag</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Tag (optional)</source>
      <translation>标签（可不填）</translation>
    </message>
    <message>
      <source>Tag the list</source>
      <translation>给列表加标签</translation>
    </message>
    <message>
      <source>Tag {name}</source>
      <translation>标签 {name}</translation>
    </message>
    <message>
      <source>Tag “{name}”</source>
      <translation>添加标签“{name}”</translation>
    </message>
    <message>
      <source>Tags</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Tags and collections whose names were shortened</source>
      <translation>名称被截短的标签和分类</translation>
    </message>
    <message>
      <source>Tag…</source>
      <translation>加标签…</translation>
    </message>
    <message>
      <source>Take off this paper</source>
      <translation>从这篇论文移除</translation>
    </message>
    <message>
      <source>Teal</source>
      <translation>青色</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试</translation>
    </message>
    <message>
      <source>Text was expected, not {kind}.</source>
      <translation>此处应为文本，而不是 {kind}。</translation>
    </message>
    <message>
      <source>Thank you to arXiv for use of its open access interoperability.</source>
      <translation>感谢 arXiv 提供开放获取互操作服务。</translation>
    </message>
    <message>
      <source>That area is outside its page.</source>
      <translation>该区域在页面之外。</translation>
    </message>
    <message>
      <source>That is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture.</source>
      <translation>这不是 PNG、JPEG、GIF、WebP、BMP 或 TIFF 图片。</translation>
    </message>
    <message>
      <source>That is not the password of {file}.</source>
      <translation>这不是 {file} 的密码。</translation>
    </message>
    <message>
      <source>The DOI belongs to “{title}”.</source>
      <translation>这个 DOI 属于“{title}”。</translation>
    </message>
    <message>
      <source>The DOI is one of {edition}, and not of {venue}.</source>
      <translation>这个 DOI 出自 {edition}，而不是 {venue}。</translation>
    </message>
    <message>
      <source>The DOI is {right}, not {wrong}.</source>
      <translation>DOI 应为 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>The DOI {doi} leads to a web page, but its publisher gives out no details. Import the citation from that page, or add the PDF.</source>
      <translation>DOI {doi} 指向一个网页，但出版方不提供论文信息。请从该网页导出引文后导入，或添加 PDF。</translation>
    </message>
    <message>
      <source>The JSON is cut off or damaged.</source>
      <translation>JSON 不完整或已损坏。</translation>
    </message>
    <message>
      <source>The PDF ends at page {count:,}.</source>
      <translation>这个 PDF 只有 {count:,} 页。</translation>
    </message>
    <message>
      <source>The PDF of “{title}” did not come, and is no longer waited for.</source>
      <translation>未等到“{title}”的 PDF，已停止等待。</translation>
    </message>
    <message>
      <source>The PDF of “{title}” is here.</source>
      <translation>“{title}”的 PDF 已下载。</translation>
    </message>
    <message>
      <source>The PDF of “{title}” is the arXiv version ({id}).</source>
      <translation>“{title}”的 PDF 是 arXiv 版本（{id}）。</translation>
    </message>
    <message>
      <source>The PDFs of “{tag}” cite nothing that is unread.</source>
      <translation>“{tag}”下的 PDF 没有引用未读的文献。</translation>
    </message>
    <message>
      <source>The Trash is empty</source>
      <translation>回收站是空的</translation>
    </message>
    <message>
      <source>The XML defines entities of its own, which are not read.</source>
      <translation>该 XML 自行定义了实体，本程序不读取这类实体。</translation>
    </message>
    <message>
      <source>The XML is cut off or damaged.</source>
      <translation>XML 不完整或已损坏。</translation>
    </message>
    <message>
      <source>The XML is nested more than {limit} deep.</source>
      <translation>XML 的嵌套超过 {limit} 层。</translation>
    </message>
    <message>
      <source>The YAML cannot be read.</source>
      <translation>无法读取 YAML。</translation>
    </message>
    <message>
      <source>The account at {host} is out of credit.</source>
      <translation>{host} 的账户余额不足。</translation>
    </message>
    <message>
      <source>The annotation “{words}” was skipped, as its position cannot be read.</source>
      <translation>注释“{words}”的位置无法读取，已跳过。</translation>
    </message>
    <message>
      <source>The answer was cut off before its end.</source>
      <translation>回答没有写完就中断了。</translation>
    </message>
    <message>
      <source>The arXiv id belongs to “{title}”.</source>
      <translation>这个 arXiv 编号属于“{title}”。</translation>
    </message>
    <message>
      <source>The arXiv id is {right}, not {wrong}.</source>
      <translation>arXiv 编号应为 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>The arXiv version of “{title}” is here.</source>
      <translation>“{title}”的 arXiv 版本已下载。</translation>
    </message>
    <message>
      <source>The arrows move through the list too, Space scrolls, and Shift turns “next” around.</source>
      <translation>方向键也可以在列表中移动，空格键滚动，加 Shift 则把“下一个”变为“上一个”。</translation>
    </message>
    <message>
      <source>The assistant will see your notes, tags, highlights and PDFs, and so will the service that runs its model.</source>
      <translation>助手会看到你的笔记、标签、高亮和 PDF，运行其模型的服务也会看到。</translation>
    </message>
    <message>
      <source>The authors are in another order: {first} comes before {second}.</source>
      <translation>作者顺序不同：{first} 应在 {second} 之前。</translation>
    </message>
    <message>
      <source>The authors are others: {names}.</source>
      <translation>作者应为：{names}。</translation>
    </message>
    <message>
      <source>The authors include {wrong}, where the record has {right}.</source>
      <translation>作者中写的是 {wrong}，而记录中是 {right}。</translation>
    </message>
    <message>
      <source>The authors lack {names}.</source>
      <translation>作者中缺少 {names}。</translation>
    </message>
    <message>
      <source>The braces in “{name}” do not pair up.</source>
      <translation>“{name}”中的花括号不成对。</translation>
    </message>
    <message>
      <source>The certificates cannot be loaded ({cause}). Check SSL_CERT_FILE.</source>
      <translation>无法加载证书（{cause}）。请检查 SSL_CERT_FILE。</translation>
    </message>
    <message>
      <source>The citation key “{key}” belongs to “{holder}”, so “{title}” has “{given}”.</source>
      <translation>引用键“{key}”已用于“{holder}”，因此“{title}”使用“{given}”。</translation>
    </message>
    <message>
      <source>The citation key “{key}” belongs to “{title}”.</source>
      <translation>引用键“{key}”已用于“{title}”。</translation>
    </message>
    <message>
      <source>The citation key “{key}” once named a paper on another computer, so “{title}” has “{given}”.</source>
      <translation>引用键“{key}”曾用于另一台电脑上的一篇论文，因此“{title}”使用“{given}”。</translation>
    </message>
    <message>
      <source>The citation key “{key}” once named “{former}” here, but your other computer has given it to “{title}”.</source>
      <translation>引用键“{key}”在本机曾用于“{former}”，但另一台电脑已把它用于“{title}”。</translation>
    </message>
    <message>
      <source>The citation key “{key}” once named “{former}”, so “{title}” has “{given}”.</source>
      <translation>引用键“{key}”曾用于“{former}”，因此“{title}”使用“{given}”。</translation>
    </message>
    <message>
      <source>The clipboard holds no text. Copy a DOI, a link or a title first.</source>
      <translation>剪贴板中没有文字。请先复制 DOI、链接或标题。</translation>
    </message>
    <message>
      <source>The closest matches follow once the library has been compared.</source>
      <translation>论文比较完成后会显示最接近的论文。</translation>
    </message>
    <message>
      <source>The complete copy failed</source>
      <translation>完整副本更新失败</translation>
    </message>
    <message>
      <source>The complete copy in {path} is up to date.</source>
      <translation>“{path}”中的完整副本已是最新。</translation>
    </message>
    <message>
      <source>The complete copy is no longer kept up to date. It stays as it is.</source>
      <translation>完整副本将不再更新，现有内容保持不变。</translation>
    </message>
    <message>
      <source>The connection to {host} timed out: next to nothing came in {seconds:g} seconds.</source>
      <translation>连接 {host} 超时：{seconds:g} 秒内几乎没有收到数据。</translation>
    </message>
    <message>
      <source>The copy has everything but {count:,} {count:PDF, which is|PDFs, which are} missing or damaged in the library.</source>
      <translation>副本中只缺 {count:,} 个 PDF，它们在文献库中已丢失或损坏。</translation>
    </message>
    <message>
      <source>The copy in {path} was never finished.</source>
      <translation>“{path}”中的副本从未复制完成。</translation>
    </message>
    <message>
      <source>The copy lacks {count:,} {count:picture, which is|pictures, which are} missing or damaged in the library.</source>
      <translation>副本中缺少 {count:,} 张图片，它们在文献库中已丢失或损坏。</translation>
    </message>
    <message>
      <source>The count is of unread exact matches.</source>
      <translation>数字表示精确匹配中的未读论文数。</translation>
    </message>
    <message>
      <source>The current library is no longer in {path}. Connect its disk, choose another in the window, or name one with --library.</source>
      <translation>当前文献库已不在 {path}。请连接其磁盘、在窗口中选择其他文献库，或用 --library 指定。</translation>
    </message>
    <message>
      <source>The damaged file will be renamed and kept in the library’s folder.</source>
      <translation>损坏的文件将被重命名，并保留在文献库文件夹中。</translation>
    </message>
    <message>
      <source>The database is intact, but {count:,} {count:PDF is|PDFs are} not. No highlight is lost: download or attach {count:it|them} again, or copy the folder {folder} from another copy of the library.</source>
      <translation>数据库完好，但有 {count:,} 个 PDF 有问题。高亮没有丢失：请重新下载或添加，或从文献库的其他副本复制文件夹 {folder}。</translation>
    </message>
    <message>
      <source>The database is intact, but {count:,} {count:picture is|pictures are} missing or damaged. No note or highlight is lost: sync, or copy the folder {folder} from another copy of the library.</source>
      <translation>数据库完好，但有 {count:,} 张图片丢失或损坏。笔记和高亮没有丢失：请同步，或从文献库的其他副本复制文件夹 {folder}。</translation>
    </message>
    <message>
      <source>The document begins here, but it has no end. Is it saved whole?</source>
      <translation>文档从这里开始，却没有结尾。它完整保存了吗？</translation>
    </message>
    <message>
      <source>The document does not name {file} as a bibliography.</source>
      <translation>文档没有把 {file} 列为参考文献文件。</translation>
    </message>
    <message>
      <source>The draft cites every paper of the tag.</source>
      <translation>草稿已引用这个标签下的所有论文。</translation>
    </message>
    <message>
      <source>The draft has characters that pdfLaTeX lacks. Compile it with XeLaTeX, and for Chinese load the ctex package.</source>
      <translation>草稿含有 pdfLaTeX 不支持的字符。请用 XeLaTeX 编译；中文还需加载 ctex 宏包。</translation>
    </message>
    <message>
      <source>The draft has pictures. Load the graphicx package to show them.</source>
      <translation>草稿中有图片。请加载 graphicx 宏包以显示它们。</translation>
    </message>
    <message>
      <source>The draft has two wordings of a passage. Settle that first.</source>
      <translation>草稿中有一处存在两个版本，请先处理冲突。</translation>
    </message>
    <message>
      <source>The draft instead…</source>
      <translation>改为导出草稿…</translation>
    </message>
    <message>
      <source>The earlier translation stays. {cause}</source>
      <translation>保留之前的译文。{cause}</translation>
    </message>
    <message>
      <source>The encoding of {file} was guessed to be {encoding}.</source>
      <translation>{file} 的编码推测为 {encoding}。</translation>
    </message>
    <message>
      <source>The encoding of {file} was guessed to be {encoding}. If letters look wrong, undo the import and name another encoding.</source>
      <translation>{file} 的编码推测为{encoding}。如果出现乱码，请撤销导入并指定其他编码。</translation>
    </message>
    <message>
      <source>The entry has more than {limit:,} characters.</source>
      <translation>该条目超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>The entry has more than {limit} fields.</source>
      <translation>该条目的字段超过 {limit} 个。</translation>
    </message>
    <message>
      <source>The entry has no arXiv id.</source>
      <translation>该条目没有 arXiv 编号。</translation>
    </message>
    <message>
      <source>The entry has no authors.</source>
      <translation>该条目没有作者。</translation>
    </message>
    <message>
      <source>The entry has no title.</source>
      <translation>这个条目没有标题。</translation>
    </message>
    <message>
      <source>The entry has no year.</source>
      <translation>该条目没有年份。</translation>
    </message>
    <message>
      <source>The entry is a volume of proceedings, not a paper.</source>
      <translation>该条目是论文集，不是单篇论文。</translation>
    </message>
    <message>
      <source>The entry is cut off, or lacks a brace, a quote or a comma.</source>
      <translation>该条目不完整，或缺少花括号、引号或逗号。</translation>
    </message>
    <message>
      <source>The entry is cut off.</source>
      <translation>该条目不完整。</translation>
    </message>
    <message>
      <source>The entry {key} takes fields from it.</source>
      <translation>条目 {key} 继承了它的字段。</translation>
    </message>
    <message>
      <source>The event is of the type “{kind}”, not a paper.</source>
      <translation>该日程的类型是“{kind}”，不是论文。</translation>
    </message>
    <message>
      <source>The exact matches ({count:,})</source>
      <translation>精确匹配（{count:,}）</translation>
    </message>
    <message>
      <source>The feed of “{name}” failed too. {cause}</source>
      <translation>“{name}”的订阅源也获取失败。{cause}</translation>
    </message>
    <message>
      <source>The field “{field}” has a value of the wrong kind.</source>
      <translation>字段“{field}”的值类型不正确。</translation>
    </message>
    <message>
      <source>The field “{field}” is longer than {limit:,} characters.</source>
      <translation>字段“{field}”超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>The field “{name}” cannot be set here.</source>
      <translation>不能在这里设置字段“{name}”。</translation>
    </message>
    <message>
      <source>The field “{name}” is there twice.</source>
      <translation>字段“{name}”出现了两次。</translation>
    </message>
    <message>
      <source>The file is only read. Nothing is imported or sent.</source>
      <translation>文件只会被读取，不会导入，也不会发送任何内容。</translation>
    </message>
    <message>
      <source>The files that were synced through {folder} are gone. Its disk may not be mounted, or the folder was emptied. Nothing was written there.</source>
      <translation>通过“{folder}”同步的文件不见了。可能是磁盘未挂载，或文件夹被清空了。没有向那里写入任何内容。</translation>
    </message>
    <message>
      <source>The folder is not encrypted. Whoever can open it can read your notes and PDFs.</source>
      <translation>该文件夹不加密。能打开它的人都能读到你的笔记和 PDF。</translation>
    </message>
    <message>
      <source>The folder’s name is empty.</source>
      <translation>文件夹名称为空。</translation>
    </message>
    <message>
      <source>The history has no operation {id}.</source>
      <translation>操作历史中没有编号为 {id} 的操作。</translation>
    </message>
    <message>
      <source>The key has characters that cannot be sent. Copy it again.</source>
      <translation>密钥含有无法发送的字符，请重新复制。</translation>
    </message>
    <message>
      <source>The key is not sent to {host}, as others could read it on the way. Use an address that begins with https.</source>
      <translation>密钥不会发给 {host}，因为途中可能被他人看到。请使用以 https 开头的地址。</translation>
    </message>
    <message>
      <source>The key is taken by the entry on line {line}, so BibTeX skips this one.</source>
      <translation>第 {line} 行的条目已使用这个引用键，BibTeX 会跳过本条目。</translation>
    </message>
    <message>
      <source>The last refresh did not finish, so papers may be missing.</source>
      <translation>上次刷新未完成，可能有论文尚未获取。</translation>
    </message>
    <message>
      <source>The library cannot be opened</source>
      <translation>无法打开文献库</translation>
    </message>
    <message>
      <source>The library goes back to the time of the backup. It is backed up first.</source>
      <translation>文献库将回到备份时的状态。恢复前会先备份当前内容。</translation>
    </message>
    <message>
      <source>The library has this paper only from a bibliography, a list or a PDF, which proves nothing.</source>
      <translation>文献库中的这篇论文只来自参考文献、列表或 PDF，不足为证。</translation>
    </message>
    <message>
      <source>The library holds all of {edition}, and this paper is not there.</source>
      <translation>文献库收有 {edition} 的全部论文，其中没有这一篇。</translation>
    </message>
    <message>
      <source>The library is damaged</source>
      <translation>文献库已损坏</translation>
    </message>
    <message>
      <source>The library is empty and its copy in {path} is not, so that was left as it is.</source>
      <translation>文献库是空的，而它在“{path}”中的副本不是，因此副本未作改动。</translation>
    </message>
    <message>
      <source>The library is in its place again.</source>
      <translation>文献库已回到原位。</translation>
    </message>
    <message>
      <source>The library is intact: {papers:,} {papers:paper|papers}, {notes:,} {notes:note|notes} and {backups:,} {backups:backup|backups}.</source>
      <translation>文献库完好：共 {papers:,} 篇论文、{notes:,} 条笔记、{backups:,} 份备份。</translation>
    </message>
    <message>
      <source>The library is no longer in {path}. It was moved, renamed or deleted.</source>
      <translation>文献库已不在 {path}，它被移动、重命名或删除了。</translation>
    </message>
    <message>
      <source>The library is not there</source>
      <translation>找不到文献库</translation>
    </message>
    <message>
      <source>The library lacks some of what its last copy had, so that one stays for good. To go back to it, restore {path}</source>
      <translation>文献库缺少上次副本中的部分内容，因此该副本将永久保留。要回到该状态，请恢复 {path}</translation>
    </message>
    <message>
      <source>The library lacks these keys, and so does the .bib: {keys}</source>
      <translation>文献库中没有这些引用键，.bib 中也没有：{keys}</translation>
    </message>
    <message>
      <source>The library was restored from a backup.</source>
      <translation>文献库已从备份恢复。</translation>
    </message>
    <message>
      <source>The limit must be at least 1, not {limit}.</source>
      <translation>数量上限至少为 1，不能是 {limit}。</translation>
    </message>
    <message>
      <source>The line goes on after its JSON object.</source>
      <translation>该行的 JSON 对象之后还有多余内容。</translation>
    </message>
    <message>
      <source>The line is cut off, or is not valid JSON.</source>
      <translation>该行不完整，或不是有效的 JSON。</translation>
    </message>
    <message>
      <source>The list from {host} has no end.</source>
      <translation>{host} 发来的列表一直没有结束。</translation>
    </message>
    <message>
      <source>The look-up services did not find it.</source>
      <translation>查询服务没有找到它。</translation>
    </message>
    <message>
      <source>The map is being laid out…</source>
      <translation>正在生成论文地图…</translation>
    </message>
    <message>
      <source>The marked words were removed. Restoring keeps the present text as a version.</source>
      <translation>标出的文字是被删掉的。恢复时，现在的文字也会留作一个版本。</translation>
    </message>
    <message>
      <source>The marks of “{title}” were left out: joined to yours, its note or a comment would have more than {limit:,} characters.</source>
      <translation>未导入“{title}”的标记：与你的内容合并后，其笔记或批注将超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>The model answered, and did not translate.</source>
      <translation>模型给出的是回答，而不是译文。</translation>
    </message>
    <message>
      <source>The model did not keep the sentences apart.</source>
      <translation>模型没有逐句翻译。</translation>
    </message>
    <message>
      <source>The model did not write in the language that was asked for.</source>
      <translation>模型没有使用所要求的语言。</translation>
    </message>
    <message>
      <source>The model lost or changed a formula or an address.</source>
      <translation>模型丢失或改动了公式或网址。</translation>
    </message>
    <message>
      <source>The model lost or changed a name.</source>
      <translation>模型丢失或改动了名称。</translation>
    </message>
    <message>
      <source>The model lost or changed a number.</source>
      <translation>模型丢失或改动了数字。</translation>
    </message>
    <message>
      <source>The model only repeated its instructions.</source>
      <translation>模型只是复述了给它的指示。</translation>
    </message>
    <message>
      <source>The model only repeated the text.</source>
      <translation>模型只是照抄了原文。</translation>
    </message>
    <message>
      <source>The model repeated itself.</source>
      <translation>模型陷入了重复。</translation>
    </message>
    <message>
      <source>The model server’s address is not a web address. It should look like {example}</source>
      <translation>模型服务器的地址不是有效的网址，应形如 {example}</translation>
    </message>
    <message>
      <source>The model server’s address must hold no password or “?”. Give a key on its own.</source>
      <translation>模型服务器的地址不能含有密码或“?”。请单独填写密钥。</translation>
    </message>
    <message>
      <source>The model’s context of {tokens:,} tokens has no room for the paper. Select less, or give the model a larger context.</source>
      <translation>模型的上下文只有 {tokens:,} 个词元，容不下论文内容。请少选一些，或加大模型的上下文。</translation>
    </message>
    <message>
      <source>The model’s proposals for “{column}”</source>
      <translation>模型对“{column}”的建议</translation>
    </message>
    <message>
      <source>The model’s reply ran on, far beyond what was asked for.</source>
      <translation>模型的回复过长，远远超出了要求。</translation>
    </message>
    <message>
      <source>The model’s reply was cut off before its end.</source>
      <translation>模型的回复没有写完就中断了。</translation>
    </message>
    <message>
      <source>The name {file} does not say which format to write. End it with one of {extensions}, or name an existing folder for Obsidian.</source>
      <translation>无法从文件名 {file} 判断导出格式。请使用 {extensions} 中的一种扩展名，或指定已有文件夹以导出到 Obsidian。</translation>
    </message>
    <message>
      <source>The network asks you to log in first (HTTP 511).</source>
      <translation>当前网络需要先登录（HTTP 511）。</translation>
    </message>
    <message>
      <source>The newest good backup is from {time}.</source>
      <translation>最近一份完好的备份创建于 {time}。</translation>
    </message>
    <message>
      <source>The next sync asks whether to join again.</source>
      <translation>下次同步时会询问是否重新加入。</translation>
    </message>
    <message>
      <source>The next sync does the same on your other computers.</source>
      <translation>下次同步时，你的其他电脑也会照此更改。</translation>
    </message>
    <message>
      <source>The note goes on. Click to open all of it.</source>
      <translation>笔记未完，点击打开全文。</translation>
    </message>
    <message>
      <source>The note is a review or a comment, not a paper.</source>
      <translation>该条目是审稿意见或评论，不是论文。</translation>
    </message>
    <message>
      <source>The note of the tag “{name}”</source>
      <translation>标签“{name}”的笔记</translation>
    </message>
    <message>
      <source>The note of the tag “{name}” was changed on two computers. Both wordings are kept.</source>
      <translation>标签“{name}”的笔记在两台电脑上都改过，两个版本都已保留。</translation>
    </message>
    <message>
      <source>The note of the tag “{name}” was left out. {cause}</source>
      <translation>已跳过标签“{name}”的笔记。{cause}</translation>
    </message>
    <message>
      <source>The note of “{name}” has two wordings from a sync, so nothing was written. Choose one first, at the lines that begin with ▼▼.</source>
      <translation>“{name}”的笔记在同步后有两个版本，因此没有写入任何内容。请先在以 ▼▼ 开头的行处选定一个。</translation>
    </message>
    <message>
      <source>The note of “{name}” is nested too deeply, or its tables are too large, to export.</source>
      <translation>“{name}”的笔记嵌套过深或表格过大，无法导出。</translation>
    </message>
    <message>
      <source>The note of “{name}”, and beside it a .bib of the papers that it cites.</source>
      <translation>导出“{name}”的笔记，并在同一文件夹中生成所引论文的 .bib 文件。</translation>
    </message>
    <message>
      <source>The note or abstract of “{title}” is too long for a cell in Excel.</source>
      <translation>“{title}”的笔记或摘要过长，超出了 Excel 单元格的容量。</translation>
    </message>
    <message>
      <source>The one given before</source>
      <translation>沿用之前的密钥</translation>
    </message>
    <message>
      <source>The other papers that the notes of “{name}” cite</source>
      <translation>“{name}”的笔记引用的其他论文</translation>
    </message>
    <message>
      <source>The others are hidden by the choice of tag or colour above.</source>
      <translation>其余高亮已被上方所选的标签或颜色隐藏。</translation>
    </message>
    <message>
      <source>The pages are {right}, not {wrong}.</source>
      <translation>页码应为 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>The paper exists, but the library has its title and authors from a bibliography.</source>
      <translation>这篇论文确实存在，但文献库中的标题和作者来自参考文献。</translation>
    </message>
    <message>
      <source>The paper of {file} is in the Trash.</source>
      <translation>{file} 所属的论文在回收站中。</translation>
    </message>
    <message>
      <source>The paper was not found on arXiv.</source>
      <translation>在 arXiv 上未找到这篇论文。</translation>
    </message>
    <message>
      <source>The papers are being compared. Suggestions follow in a moment.</source>
      <translation>正在比较论文，稍后即可显示推荐。</translation>
    </message>
    <message>
      <source>The password is remembered until you quit, and never stored.</source>
      <translation>密码只记到退出为止，不会保存。</translation>
    </message>
    <message>
      <source>The pasted text</source>
      <translation>粘贴的文字</translation>
    </message>
    <message>
      <source>The picture could not be saved in {folder}: {cause}.</source>
      <translation>无法将图片保存到 {folder}：{cause}。</translation>
    </message>
    <message>
      <source>The picture has over {limit:,} pixels.</source>
      <translation>图片超过 {limit:,} 像素。</translation>
    </message>
    <message>
      <source>The picture has {size}, and the limit is {limit}.</source>
      <translation>图片有 {size}，上限是 {limit}。</translation>
    </message>
    <message>
      <source>The picture is damaged.</source>
      <translation>图片已损坏。</translation>
    </message>
    <message>
      <source>The positions of the abstract's words must be whole numbers below {limit:,}.</source>
      <translation>摘要中各词的位置必须是小于 {limit:,} 的整数。</translation>
    </message>
    <message>
      <source>The proxy asks for a user name and password (HTTP 407).</source>
      <translation>代理服务器要求提供用户名和密码（HTTP 407）。</translation>
    </message>
    <message>
      <source>The proxy settings cannot be used. Check {variables}: a proxy looks like http://host:port or socks5://host:port, and NO_PROXY lists hosts without brackets.</source>
      <translation>无法使用代理设置。请检查 {variables}：代理应形如 http://host:port 或 socks5://host:port，NO_PROXY 中的主机名不带方括号。</translation>
    </message>
    <message>
      <source>The publisher keeps this list from Semantic Scholar.</source>
      <translation>出版方不允许 Semantic Scholar 提供此列表。</translation>
    </message>
    <message>
      <source>The query has a bracket or a quote without its partner.</source>
      <translation>查询中有未配对的括号或引号。</translation>
    </message>
    <message>
      <source>The record has far fewer authors, and may be the one at fault.</source>
      <translation>记录中的作者少得多，出错的也可能是记录。</translation>
    </message>
    <message>
      <source>The record has letters that the file’s encoding lacks.</source>
      <translation>记录中有该文件的编码无法表示的字符。</translation>
    </message>
    <message>
      <source>The record has neither a title nor an abstract.</source>
      <translation>该记录既没有标题，也没有摘要。</translation>
    </message>
    <message>
      <source>The record has no title.</source>
      <translation>该记录没有标题。</translation>
    </message>
    <message>
      <source>The record is not a JSON object.</source>
      <translation>该记录不是 JSON 对象。</translation>
    </message>
    <message>
      <source>The record of “{step}” is damaged, so it cannot be undone.</source>
      <translation>“{step}”的记录已损坏，无法撤销。</translation>
    </message>
    <message>
      <source>The record spells {wrong} as {right}.</source>
      <translation>记录中把 {wrong} 写作 {right}。</translation>
    </message>
    <message>
      <source>The reference is longer than {limit:,} characters.</source>
      <translation>该参考文献超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>The refresh stopped. {cause}</source>
      <translation>刷新已中止。{cause}</translation>
    </message>
    <message>
      <source>The reply from {host} cannot be used. {cause}</source>
      <translation>{host} 的响应无法使用。{cause}</translation>
    </message>
    <message>
      <source>The reply from {host} is larger than {limit:,} MB, which is the limit.</source>
      <translation>{host} 的响应超过了 {limit:,} MB 的上限。</translation>
    </message>
    <message>
      <source>The reply from {host} was cut off before its end.</source>
      <translation>{host} 的响应在传输途中中断。</translation>
    </message>
    <message>
      <source>The request was stopped.</source>
      <translation>请求已停止。</translation>
    </message>
    <message>
      <source>The row has {count} cells, but the header has {columns}.</source>
      <translation>该行有 {count} 个单元格，而表头有 {columns} 个。</translation>
    </message>
    <message>
      <source>The row has {count} cells, but the header has {columns}. A quote may be missing.</source>
      <translation>该行有 {count} 个单元格，但表头有 {columns} 个，可能缺少引号。</translation>
    </message>
    <message>
      <source>The search has {length:,} characters. The most is {limit:,}.</source>
      <translation>搜索内容有 {length:,} 个字符，上限为 {limit:,} 个。</translation>
    </message>
    <message>
      <source>The search index could not be written ({path}: {cause}). No paper or note is lost.</source>
      <translation>无法写入搜索索引（{path}：{cause}）。论文和笔记均未丢失。</translation>
    </message>
    <message>
      <source>The selection ({count:,})</source>
      <translation>所选论文（{count:,} 篇）</translation>
    </message>
    <message>
      <source>The server answers, but this model may be too weak to translate. {cause}</source>
      <translation>服务器有响应，但这个模型可能不足以翻译。{cause}</translation>
    </message>
    <message>
      <source>The service sent an error in place of papers: {text}</source>
      <translation>服务返回的是错误信息，而不是论文：{text}</translation>
    </message>
    <message>
      <source>The sheet has no column named Title or Abstract.</source>
      <translation>该工作表中没有名为 Title 或 Abstract 的列。</translation>
    </message>
    <message>
      <source>The source has no abstract for {count:,} of these {total:,} papers.</source>
      <translation>这 {total:,} 篇论文中，有 {count:,} 篇在来源处没有摘要。</translation>
    </message>
    <message>
      <source>The starter summaries, the glossary and the Chinese interface are model-written.</source>
      <translation>示例论文的概述、术语表和中文界面均由模型撰写。</translation>
    </message>
    <message>
      <source>The system’s keyring did not open ({cause}). Unlock it, and try again.</source>
      <translation>无法打开系统密钥环（{cause}）。请解锁后重试。</translation>
    </message>
    <message>
      <source>The table has characters that pdfLaTeX lacks. Compile it with XeLaTeX, and for Chinese load the ctex package.</source>
      <translation>表中含有 pdfLaTeX 不支持的字符。请用 XeLaTeX 编译；中文还需加载 ctex 宏包。</translation>
    </message>
    <message>
      <source>The table has only titles. Its cells are lines such as “Method: …” in notes.</source>
      <translation>表中只有标题。单元格来自笔记中形如“方法：…”的行。</translation>
    </message>
    <message>
      <source>The tag is now “{name}”.</source>
      <translation>这个标签现在叫“{name}”。</translation>
    </message>
    <message>
      <source>The tag whose draft to open</source>
      <translation>要打开哪个标签的草稿</translation>
    </message>
    <message>
      <source>The tag “{name}” has no note yet.</source>
      <translation>标签“{name}”还没有笔记。</translation>
    </message>
    <message>
      <source>The tag “{name}” has no note, so nothing was written.</source>
      <translation>标签“{name}”没有笔记，因此没有写入任何内容。</translation>
    </message>
    <message>
      <source>The tag “{name}” was deleted on one computer while its note was edited on another, so the note stays.</source>
      <translation>标签“{name}”在一台电脑上被删除，同时它的笔记在另一台上有修改，因此笔记保留。</translation>
    </message>
    <message>
      <source>The tag “{old}” was renamed on one computer while its note was edited on another. The edits are now in “{new}”.</source>
      <translation>标签“{old}”在一台电脑上改了名，同时它的笔记在另一台上有修改。这些修改现已并入“{new}”。</translation>
    </message>
    <message>
      <source>The tag “{start}…” is longer than {limit} characters.</source>
      <translation>标签“{start}…”超过 {limit} 个字符。</translation>
    </message>
    <message>
      <source>The tag’s note</source>
      <translation>标签笔记</translation>
    </message>
    <message>
      <source>The tag’s papers</source>
      <translation>标签下的论文</translation>
    </message>
    <message>
      <source>The text</source>
      <translation>这段文字</translation>
    </message>
    <message>
      <source>The text has {length:,} characters, and the limit is {limit:,}.</source>
      <translation>文本有 {length:,} 个字符，上限为 {limit:,} 个。</translation>
    </message>
    <message>
      <source>The text is longer than any list of references: over {limit:,} characters. Split it.</source>
      <translation>这段文本超过 {limit:,} 个字符，比任何参考文献列表都长。请分批处理。</translation>
    </message>
    <message>
      <source>The text is not valid Unicode at character {place:,}. Convert it to UTF-8.</source>
      <translation>文本的第 {place:,} 个字符不是有效的 Unicode。请先转换为 UTF-8。</translation>
    </message>
    <message>
      <source>The title is “{title}”.</source>
      <translation>标题应为“{title}”。</translation>
    </message>
    <message>
      <source>The two were not merged: joined, their notes or comments would have more than {limit:,} characters.</source>
      <translation>未合并这两篇论文：合并后其笔记或批注将超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>The volume is {right}, not {wrong}.</source>
      <translation>卷号应为 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>The whole library</source>
      <translation>整个文献库</translation>
    </message>
    <message>
      <source>The year is {right}, not {wrong}.</source>
      <translation>年份应为 {right}，而不是 {wrong}。</translation>
    </message>
    <message>
      <source>The year is {year}, but the DOI is one of {edition}.</source>
      <translation>年份写的是 {year}，但这个 DOI 出自 {edition}。</translation>
    </message>
    <message>
      <source>The year is {year}, but the arXiv id {id} is from {id_year}.</source>
      <translation>年份写的是 {year}，但 arXiv 编号 {id} 出自 {id_year} 年。</translation>
    </message>
    <message>
      <source>The year {year} has not come yet.</source>
      <translation>{year} 年还没有到来。</translation>
    </message>
    <message>
      <source>The {name} for {host} has characters that cannot be sent.</source>
      <translation>发给 {host} 的 {name} 含有无法发送的字符。</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>外观</translation>
    </message>
    <message>
      <source>There are more. {cause}</source>
      <translation>还有更多。{cause}</translation>
    </message>
    <message>
      <source>There are no papers to export, so nothing was written to {path}.</source>
      <translation>没有可导出的论文，因此未写入 {path}。</translation>
    </message>
    <message>
      <source>There are no tags yet.</source>
      <translation>还没有标签。</translation>
    </message>
    <message>
      <source>There are over {limit:,} terms.</source>
      <translation>术语超过了 {limit:,} 条。</translation>
    </message>
    <message>
      <source>There can be at most {limit:,} follows.</source>
      <translation>最多只能有 {limit:,} 项关注。</translation>
    </message>
    <message>
      <source>There is no display to open the window on. The commands need none: try `reader search diffusion`, or `reader --help` for all of them. In a clone, write `python3 run.py` for `reader`.</source>
      <translation>没有可用的显示环境，无法打开窗口。命令行仍可使用：试试 `reader search diffusion`，或用 `reader --help` 查看全部命令。在克隆的仓库中，请用 `python3 run.py` 代替 `reader`。</translation>
    </message>
    <message>
      <source>There is no file “{name}”.</source>
      <translation>没有文件“{name}”。</translation>
    </message>
    <message>
      <source>There is no format “{format}”. The formats are: {formats}.</source>
      <translation>没有“{format}”这种格式。可用格式：{formats}。</translation>
    </message>
    <message>
      <source>There is no further link nearby.</source>
      <translation>附近没有其他链接。</translation>
    </message>
    <message>
      <source>There is no good backup.</source>
      <translation>没有完好的备份。</translation>
    </message>
    <message>
      <source>There is no paper for what you typed: {text}</source>
      <translation>没有选中论文，输入的内容未保存：{text}</translation>
    </message>
    <message>
      <source>There is no paper with the id {id}.</source>
      <translation>没有 ID 为 {id} 的论文。</translation>
    </message>
    <message>
      <source>There is no restored state that sync could keep. That needs a backup of this library from after it joined, restored over the library itself.</source>
      <translation>没有可供同步保留的恢复状态。这需要用此文献库加入之后的备份，恢复到此文献库本身。</translation>
    </message>
    <message>
      <source>There is no tag “{name}”, so {file} was left as it is.</source>
      <translation>没有标签“{name}”，因此 {file} 保持原样。</translation>
    </message>
    <message>
      <source>There is no tag “{name}”.</source>
      <translation>没有名为“{name}”的标签。</translation>
    </message>
    <message>
      <source>There is no {path}, so no library was made.</source>
      <translation>“{path}”不存在，因此没有创建文献库。</translation>
    </message>
    <message>
      <source>There is no {typed}. Choose from {known}.</source>
      <translation>没有 {typed}。可用的有：{known}。</translation>
    </message>
    <message>
      <source>There is no {typed}. Did you mean {meant}?</source>
      <translation>没有 {typed}。你要找的是 {meant} 吗？</translation>
    </message>
    <message>
      <source>There is nothing here to translate.</source>
      <translation>这里没有需要翻译的内容。</translation>
    </message>
    <message>
      <source>There is nothing to undo.</source>
      <translation>没有可撤销的操作。</translation>
    </message>
    <message>
      <source>There is nowhere to go back to.</source>
      <translation>没有可返回的位置。</translation>
    </message>
    <message>
      <source>These are the results for “{meant}”, not “{typed}”.</source>
      <translation>这些是“{meant}”的结果，而不是“{typed}”的。</translation>
    </message>
    <message>
      <source>These are underlined in every abstract. Write one word or phrase on each line.</source>
      <translation>这些词会在所有摘要中以下划线标出。每行填写一个词或短语。</translation>
    </message>
    <message>
      <source>These fields belong to the old venue, and will go: {names}</source>
      <translation>这些字段属于原来的会议或期刊，将被删除：{names}</translation>
    </message>
    <message>
      <source>These links name no paper, and stay text: {links}</source>
      <translation>这些链接没有对应的论文，已按原文写出：{links}</translation>
    </message>
    <message>
      <source>These notes are not saved</source>
      <translation>以下笔记尚未保存</translation>
    </message>
    <message>
      <source>These papers are cited, but are in the Trash: {keys}</source>
      <translation>这些论文被引用，但在回收站中：{keys}</translation>
    </message>
    <message>
      <source>These papers lack authors or a real title. Edit them: {keys}</source>
      <translation>这些论文缺少作者或真正的标题，请编辑：{keys}</translation>
    </message>
    <message>
      <source>These pictures are left out: {names}</source>
      <translation>这些图片没有导出：{names}</translation>
    </message>
    <message>
      <source>These starter papers have model-written summaries in place of abstracts.</source>
      <translation>这些示例论文显示的是由模型撰写的概述，而非原始摘要。</translation>
    </message>
    <message>
      <source>This PDF has no outline.</source>
      <translation>此 PDF 没有大纲。</translation>
    </message>
    <message>
      <source>This PDF has no text, as a scan has none.</source>
      <translation>这个 PDF 没有文字，扫描件就是如此。</translation>
    </message>
    <message>
      <source>This PDF has no text, as a scan has none. It cannot be searched, but a drag takes an area.</source>
      <translation>此 PDF 没有文字，可能是扫描件。无法搜索，但可以拖动框选区域。</translation>
    </message>
    <message>
      <source>This cell has been filled since, and stays as it is.</source>
      <translation>这一格已经填过，保持不变。</translation>
    </message>
    <message>
      <source>This choice cannot be remembered, as {cause}. The commands and the next launch will use {path}</source>
      <translation>无法记住这次选择：{cause}。命令和下次启动将使用 {path}</translation>
    </message>
    <message>
      <source>This column has no empty cell.</source>
      <translation>这一列没有空白单元格。</translation>
    </message>
    <message>
      <source>This comes from the paper’s details, and is edited there.</source>
      <translation>此内容来自论文信息，请在那里修改。</translation>
    </message>
    <message>
      <source>This file looks like the PDF of “{title}”.</source>
      <translation>这个文件看起来是“{title}”的 PDF。</translation>
    </message>
    <message>
      <source>This highlight was made in another version of the file.</source>
      <translation>这处高亮是在文件的另一个版本中添加的。</translation>
    </message>
    <message>
      <source>This is no DOI, arXiv id, title or reference.</source>
      <translation>这不是 DOI、arXiv 编号、标题或参考文献。</translation>
    </message>
    <message>
      <source>This is one page of a list, with {count:,} of its {total:,} entries.</source>
      <translation>这只是列表中的一页，包含全部 {total:,} 条中的 {count:,} 条。</translation>
    </message>
    <message>
      <source>This is the arXiv version, which may differ. {cause}</source>
      <translation>这是 arXiv 版本，可能与正式版不同。{cause}</translation>
    </message>
    <message>
      <source>This is the paper that the entry was compared with.</source>
      <translation>该条目就是与这篇论文核对的。</translation>
    </message>
    <message>
      <source>This is {name}. An export to a folder has the {count} other {count:file|files} too.</source>
      <translation>导出的是 {name}。导出到文件夹可包含另外 {count} 个文件。</translation>
    </message>
    <message>
      <source>This library is empty</source>
      <translation>文献库还是空的</translation>
    </message>
    <message>
      <source>This library is in {folder}</source>
      <translation>当前文献库位于 {folder}</translation>
    </message>
    <message>
      <source>This library lies in {folder}, which seems to be synced. That can damage it. Move it to a local folder, and use File &gt; Sync or `reader sync` instead.</source>
      <translation>此文献库位于 {folder}，该文件夹似乎正被同步，这可能损坏文献库。请把它移到本地文件夹，改用“文件 &gt; 同步”或 `reader sync`。</translation>
    </message>
    <message>
      <source>This library syncs with {computers}, and nothing from there is in {folder}. It may be the wrong folder.</source>
      <translation>此文献库与 {computers} 同步，但“{folder}”中没有来自那里的内容。可能选错了文件夹。</translation>
    </message>
    <message>
      <source>This library was copied or moved here from one that syncs through {folder}.</source>
      <translation>此文献库是从一个通过“{folder}”同步的文献库复制或移动而来的。</translation>
    </message>
    <message>
      <source>This library was restored from a backup, so sync waits.</source>
      <translation>此文献库是从备份恢复的，因此同步已暂停。</translation>
    </message>
    <message>
      <source>This line cites no paper.</source>
      <translation>这一行没有引用论文。</translation>
    </message>
    <message>
      <source>This link holds no DOI or arXiv id. Give the paper’s DOI or title.</source>
      <translation>此链接不含 DOI 或 arXiv 编号。请给出论文的 DOI 或标题。</translation>
    </message>
    <message>
      <source>This names no paper.</source>
      <translation>这个链接没有对应的论文。</translation>
    </message>
    <message>
      <source>This note has no conflict.</source>
      <translation>这条笔记没有冲突。</translation>
    </message>
    <message>
      <source>This paper has no abstract, and no PDF with text. Download or attach one first.</source>
      <translation>这篇论文既没有摘要，也没有含文字的 PDF。请先下载或添加 PDF。</translation>
    </message>
    <message>
      <source>This paper was in the library already.</source>
      <translation>文献库中已有这篇论文。</translation>
    </message>
    <message>
      <source>This paper’s PDF is not stored, so its references are not known.</source>
      <translation>这篇论文的 PDF 尚未保存，因此无法得知它的参考文献。</translation>
    </message>
    <message>
      <source>This paper’s PDF is not stored. Its highlights are kept.</source>
      <translation>这篇论文的 PDF 尚未保存。高亮仍然保留。</translation>
    </message>
    <message>
      <source>This picture is missing.</source>
      <translation>这张图片已缺失。</translation>
    </message>
    <message>
      <source>This reply of Crossref holds no papers: it is a “{kind}”.</source>
      <translation>Crossref 的这份响应不含论文，其类型是“{kind}”。</translation>
    </message>
    <message>
      <source>This server is on this computer, and is reached without any proxy.</source>
      <translation>这个服务器在本机上，连接时不经过任何代理。</translation>
    </message>
    <message>
      <source>This tag was deleted elsewhere. Writing on brings its draft back.</source>
      <translation>这个标签已在别处被删除。继续写，草稿就会恢复。</translation>
    </message>
    <message>
      <source>This view ({count:,})</source>
      <translation>当前视图（{count:,} 篇）</translation>
    </message>
    <message>
      <source>This work is not in your library. Enter adds it.</source>
      <translation>文献库中没有这篇文献。按 Enter 添加。</translation>
    </message>
    <message>
      <source>This year may not be published yet</source>
      <translation>该年份的论文可能尚未发布</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To read</source>
      <translation>待读</translation>
    </message>
    <message>
      <source>To the draft’s papers and back</source>
      <translation>在草稿和论文之间切换</translation>
    </message>
    <message>
      <source>Topic</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Topics</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Traditional Chinese (Big5)</source>
      <translation>繁体中文（Big5）</translation>
    </message>
    <message>
      <source>Translate</source>
      <translation>翻译</translation>
    </message>
    <message>
      <source>Translate again</source>
      <translation>重新翻译</translation>
    </message>
    <message>
      <source>Translate and ask</source>
      <translation>翻译与问答</translation>
    </message>
    <message>
      <source>Translate into</source>
      <translation>译成</translation>
    </message>
    <message>
      <source>Translate the abstract again</source>
      <translation>重新翻译摘要</translation>
    </message>
    <message>
      <source>Translate, or hide the translation</source>
      <translation>翻译，或隐藏译文</translation>
    </message>
    <message>
      <source>Translated by the model {model}</source>
      <translation>由模型 {model} 翻译</translation>
    </message>
    <message>
      <source>Translating a test sentence…</source>
      <translation>正在翻译一个测试句…</translation>
    </message>
    <message>
      <source>Translating…</source>
      <translation>正在翻译…</translation>
    </message>
    <message>
      <source>Translation</source>
      <translation>译文</translation>
    </message>
    <message>
      <source>Trash</source>
      <translation>回收站</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>Try again…</source>
      <translation>重试…</translation>
    </message>
    <message>
      <source>Try other words, or fewer.</source>
      <translation>试试换些关键词，或减少关键词。</translation>
    </message>
    <message>
      <source>Turn off</source>
      <translation>停用同步</translation>
    </message>
    <message>
      <source>Two papers had the citation key “{old}”. “{title}” now has “{new}”.</source>
      <translation>有两篇论文的引用键都是“{old}”。“{title}”已改用“{new}”。</translation>
    </message>
    <message>
      <source>Two wordings. Choose…</source>
      <translation>有两个版本，请选择…</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Type a search first, then save it.</source>
      <translation>请先输入搜索内容，再保存。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo in the draft</source>
      <translation>在草稿中撤销</translation>
    </message>
    <message>
      <source>Undo on every computer?</source>
      <translation>在所有电脑上撤销？</translation>
    </message>
    <message>
      <source>Undo {step}</source>
      <translation>撤销{step}</translation>
    </message>
    <message>
      <source>Undoing a join turns sync off here, and removes what came through it. The other computers lose nothing, keep what was sent to them, and go on syncing with each other.</source>
      <translation>撤销加入会停用本机的同步，并移除经同步得到的内容。其他电脑不会丢失任何内容，已发送给它们的会保留，它们之间也会继续同步。</translation>
    </message>
    <message>
      <source>Undone</source>
      <translation>已撤销</translation>
    </message>
    <message>
      <source>Undone: a mark that was not saved</source>
      <translation>已撤销：一个尚未保存的标记</translation>
    </message>
    <message>
      <source>Undone: {step}</source>
      <translation>已撤销：{step}</translation>
    </message>
    <message>
      <source>Unfolded</source>
      <translation>已展开</translation>
    </message>
    <message>
      <source>Unfollow</source>
      <translation>取消关注</translation>
    </message>
    <message>
      <source>Unfollow “{name}”</source>
      <translation>取消关注“{name}”</translation>
    </message>
    <message>
      <source>Unicode (UTF-16BE)</source>
      <translation>Unicode（UTF-16BE）</translation>
    </message>
    <message>
      <source>Unicode (UTF-16LE)</source>
      <translation>Unicode（UTF-16LE）</translation>
    </message>
    <message>
      <source>Unicode (UTF-32BE)</source>
      <translation>Unicode（UTF-32BE）</translation>
    </message>
    <message>
      <source>Unicode (UTF-32LE)</source>
      <translation>Unicode（UTF-32LE）</translation>
    </message>
    <message>
      <source>Unicode (UTF-8)</source>
      <translation>Unicode（UTF-8）</translation>
    </message>
    <message>
      <source>Unknown</source>
      <translation>未能核实</translation>
    </message>
    <message>
      <source>Unpin</source>
      <translation>解绑按键</translation>
    </message>
    <message>
      <source>Unread</source>
      <translation>未读</translation>
    </message>
    <message>
      <source>Unstar</source>
      <translation>取消星标</translation>
    </message>
    <message>
      <source>Unstar all {count:,}</source>
      <translation>{count:,} 篇取消星标</translation>
    </message>
    <message>
      <source>Untag “{name}”</source>
      <translation>移除标签“{name}”</translation>
    </message>
    <message>
      <source>Up to {count:,}</source>
      <translation>最多 {count:,} 篇</translation>
    </message>
    <message>
      <source>Up to {limit:,} characters are translated at a time. Select a part.</source>
      <translation>一次最多翻译 {limit:,} 个字符，请选择其中一部分。</translation>
    </message>
    <message>
      <source>Use as the comment</source>
      <translation>用作批注</translation>
    </message>
    <message>
      <source>Use at most five words, and no colon or other punctuation.</source>
      <translation>最多五个词，且不含冒号等标点。</translation>
    </message>
    <message>
      <source>Use it anyway</source>
      <translation>仍然使用</translation>
    </message>
    <message>
      <source>Usual text size</source>
      <translation>默认字号</translation>
    </message>
    <message>
      <source>Venue</source>
      <translation>会议或期刊</translation>
    </message>
    <message>
      <source>Venue names</source>
      <translation>会议与期刊名称</translation>
    </message>
    <message>
      <source>Venues</source>
      <translation>会议与期刊</translation>
    </message>
    <message>
      <source>Venues and years</source>
      <translation>会议和年份</translation>
    </message>
    <message>
      <source>Versions</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>View</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Views</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Volume</source>
      <translation>卷</translation>
    </message>
    <message>
      <source>Waiting for {count:,} {count:PDF|PDFs} from the browser</source>
      <translation>正在等待浏览器下载 {count:,} 个 PDF</translation>
    </message>
    <message>
      <source>Watch words</source>
      <translation>重点词</translation>
    </message>
    <message>
      <source>Watch words…</source>
      <translation>重点词…</translation>
    </message>
    <message>
      <source>Web links left out</source>
      <translation>未导入的网页链接</translation>
    </message>
    <message>
      <source>Western European (MacRoman)</source>
      <translation>西欧（MacRoman）</translation>
    </message>
    <message>
      <source>Western European (Windows-1252)</source>
      <translation>西欧（Windows-1252）</translation>
    </message>
    <message>
      <source>What did I miss?</source>
      <translation>我漏了什么？</translation>
    </message>
    <message>
      <source>What is in {path} takes the place of this library, which is backed up first.</source>
      <translation>“{path}”中的内容将取代此文献库。此文献库会先备份。</translation>
    </message>
    <message>
      <source>What these papers add up to</source>
      <translation>写下对这些论文的总结</translation>
    </message>
    <message>
      <source>What was found</source>
      <translation>查找结果</translation>
    </message>
    <message>
      <source>What you saved in the other program has come in.</source>
      <translation>已导入你在其他程序中保存的内容。</translation>
    </message>
    <message>
      <source>What your stored PDFs cite appears here, once they have been read through.</source>
      <translation>已保存的 PDF 读取完毕后，它们引用的文献会出现在这里。</translation>
    </message>
    <message>
      <source>While this window is open, each file follows its document or tag, and the library. One that you stop stays as it is.</source>
      <translation>此窗口打开期间，每个文件都会随它的文档或标签以及文献库更新。停止更新后，文件保持原样。</translation>
    </message>
    <message>
      <source>With its notes, tags, collections, PDFs and highlights. Zotero is not changed.</source>
      <translation>连同笔记、标签、分类、PDF 和高亮一起导入。Zotero 不会被改动。</translation>
    </message>
    <message>
      <source>With notes</source>
      <translation>有笔记</translation>
    </message>
    <message>
      <source>With those in the full text ({count:,})</source>
      <translation>包括全文匹配（{count:,}）</translation>
    </message>
    <message>
      <source>With {pdfs:,} {pdfs:PDF|PDFs}, {notes:,} {notes:note|notes} and {highlights:,} {highlights:annotation|annotations}.</source>
      <translation>附带 {pdfs:,} 个 PDF、{notes:,} 条笔记和 {highlights:,} 条注释。</translation>
    </message>
    <message>
      <source>Words to search for, or a category such as cat:cs.LG</source>
      <translation>要搜索的词，或分类，如 cat:cs.LG</translation>
    </message>
    <message>
      <source>Write a comment</source>
      <translation>写批注</translation>
    </message>
    <message>
      <source>Write a note ({key})</source>
      <translation>写笔记（{key}）</translation>
    </message>
    <message>
      <source>Write a note ({key}). Markdown, $math$ and [[links]] work.</source>
      <translation>写笔记（{key}）。支持 Markdown、$公式$ 和 [[链接]]。</translation>
    </message>
    <message>
      <source>Write here. [[ cites a paper, and {key} goes to the papers and back.</source>
      <translation>在这里写。输入 [[ 引用论文，按 {key} 在草稿和论文之间切换。</translation>
    </message>
    <message>
      <source>Write here. [[ cites a paper.</source>
      <translation>在这里写。输入 [[ 引用论文。</translation>
    </message>
    <message>
      <source>Write in the draft</source>
      <translation>写草稿</translation>
    </message>
    <message>
      <source>Write one term on each line as English = Chinese, with a semicolon between synonyms. Searches and glosses use yours before those of the built-in, model-written glossary.</source>
      <translation>每行一条术语，写作“英文 = 中文”，同义词之间用分号隔开。搜索和释义优先使用你的术语，其次才是由模型撰写的内置术语表。</translation>
    </message>
    <message>
      <source>Write the note</source>
      <translation>写笔记</translation>
    </message>
    <message>
      <source>Write the tag’s note</source>
      <translation>写标签笔记</translation>
    </message>
    <message>
      <source>Written by the model {model}</source>
      <translation>由模型 {model} 撰写</translation>
    </message>
    <message>
      <source>Wrote {path}, with {count:,} {count:entry|entries} mended.</source>
      <translation>已写入 {path}，修正了 {count:,} 个条目。</translation>
    </message>
    <message>
      <source>Year</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>Years</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>Yellow</source>
      <translation>黄色</translation>
    </message>
    <message>
      <source>You do not follow “{name}”.</source>
      <translation>你没有关注“{name}”。</translation>
    </message>
    <message>
      <source>You follow “{name}” already.</source>
      <translation>你已经关注了“{name}”。</translation>
    </message>
    <message>
      <source>You have been through every paper.</source>
      <translation>所有论文你都已看过。</translation>
    </message>
    <message>
      <source>You have finished every starred paper.</source>
      <translation>所有星标论文都已读完。</translation>
    </message>
    <message>
      <source>Your choices are kept, but no mended file has them yet.</source>
      <translation>你的选择已保留，但尚未写入修正后的文件。</translation>
    </message>
    <message>
      <source>Your comment</source>
      <translation>你的批注</translation>
    </message>
    <message>
      <source>Your glossary</source>
      <translation>我的术语表</translation>
    </message>
    <message>
      <source>Your highlight</source>
      <translation>你的高亮</translation>
    </message>
    <message>
      <source>Your highlights are kept. Download or attach the file again, from the PDF menu.</source>
      <translation>高亮仍然保留。请从 PDF 菜单重新下载或添加该文件。</translation>
    </message>
    <message>
      <source>Your highlights stay.</source>
      <translation>高亮会保留。</translation>
    </message>
    <message>
      <source>Your library has papers of {title}.</source>
      <translation>文献库中已有 {title} 的论文。</translation>
    </message>
    <message>
      <source>Your library has {known:,} of {count:,}. Enter opens or adds one, and {key} stars it.</source>
      <translation>共 {count:,} 篇，文献库已有 {known:,} 篇。按 Enter 打开或添加，按 {key} 加星标。</translation>
    </message>
    <message>
      <source>Your note</source>
      <translation>你的笔记</translation>
    </message>
    <message>
      <source>Your note on the tag “{name}”</source>
      <translation>标签“{name}”的笔记</translation>
    </message>
    <message>
      <source>Your order</source>
      <translation>自定顺序</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Zotero keeps changing it. Close Zotero, and try again</source>
      <translation>Zotero 一直在改动它。请关闭 Zotero 后重试</translation>
    </message>
    <message>
      <source>Zotero, “{name}”: {cause}</source>
      <translation>Zotero，“{name}”：{cause}</translation>
    </message>
    <message>
      <source>Zotero’s library in {folder}</source>
      <translation>“{folder}”中的 Zotero 文库</translation>
    </message>
    <message>
      <source>[picture]</source>
      <translation>[图片]</translation>
    </message>
    <message>
      <source>[{count:,} pasted characters]</source>
      <translation>[粘贴的 {count:,} 个字符]</translation>
    </message>
    <message>
      <source>a complete copy of a library</source>
      <translation>文献库的完整副本</translation>
    </message>
    <message>
      <source>a file stands where a folder should be</source>
      <translation>应为文件夹的位置是一个文件</translation>
    </message>
    <message>
      <source>a highlight</source>
      <translation>一处高亮</translation>
    </message>
    <message>
      <source>a library</source>
      <translation>文献库</translation>
    </message>
    <message>
      <source>a paper’s details cannot be read</source>
      <translation>某篇论文的信息无法读取</translation>
    </message>
    <message>
      <source>a row of {table} has lost its paper</source>
      <translation>{table} 表中有一行找不到对应的论文</translation>
    </message>
    <message>
      <source>a sync folder</source>
      <translation>同步文件夹</translation>
    </message>
    <message>
      <source>abstract</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>another program keeps it locked</source>
      <translation>文件一直被其他程序锁定</translation>
    </message>
    <message>
      <source>arXiv answered with an error: {cause}</source>
      <translation>arXiv 返回了错误：{cause}</translation>
    </message>
    <message>
      <source>arXiv can have no paper with the id {id}.</source>
      <translation>arXiv 上不可能有编号为 {id} 的论文。</translation>
    </message>
    <message>
      <source>arXiv cannot be reached. Follows catch up when you are online.</source>
      <translation>无法连接 arXiv。联网后会自动补上关注的论文。</translation>
    </message>
    <message>
      <source>arXiv did not help: {cause}</source>
      <translation>也未能从 arXiv 获取：{cause}</translation>
    </message>
    <message>
      <source>arXiv did not send it.</source>
      <translation>也未能从 arXiv 获取。</translation>
    </message>
    <message>
      <source>arXiv has no paper with the id {id}.</source>
      <translation>arXiv 上没有编号为 {id} 的论文。</translation>
    </message>
    <message>
      <source>arXiv has no paper with the {count:id|ids} {ids}.</source>
      <translation>arXiv 上没有编号为 {ids} 的论文。</translation>
    </message>
    <message>
      <source>arXiv id</source>
      <translation>arXiv 编号</translation>
    </message>
    <message>
      <source>arXiv is checked once a day while this window is open.</source>
      <translation>窗口打开期间，每天检查一次 arXiv。</translation>
    </message>
    <message>
      <source>arXiv is limiting searches, so “{name}” got the latest day's papers from its feed. Any earlier ones come with a later refresh.</source>
      <translation>arXiv 正在限制搜索，因此“{name}”从订阅源获取了最近一天的论文。更早的论文会在之后刷新时补上。</translation>
    </message>
    <message>
      <source>arXiv reports matches, but sent none of them. Try again later.</source>
      <translation>arXiv 显示有匹配结果，但未返回任何论文。请稍后重试。</translation>
    </message>
    <message>
      <source>arXiv stopped after {count:,} of the {total:,} papers that match. Try again later for the rest.</source>
      <translation>共有 {total:,} 篇论文匹配，arXiv 返回 {count:,} 篇后中断。请稍后重试以获取其余论文。</translation>
    </message>
    <message>
      <source>arXiv stopped before it had sent all that match.</source>
      <translation>arXiv 未返回全部匹配结果就中断了。</translation>
    </message>
    <message>
      <source>arXiv version</source>
      <translation>arXiv 版本</translation>
    </message>
    <message>
      <source>arXiv’s {id} is another paper.</source>
      <translation>arXiv 上的 {id} 是另一篇论文。</translation>
    </message>
    <message>
      <source>authors</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>cs.LG, au:"Ilo Tarsk", or words to search for</source>
      <translation>cs.LG、au:"Ilo Tarsk" 或搜索关键词</translation>
    </message>
    <message>
      <source>for the tag “{name}”</source>
      <translation>用于标签“{name}”</translation>
    </message>
    <message>
      <source>for {file}</source>
      <translation>用于 {file}</translation>
    </message>
    <message>
      <source>is not known to be an export of this library</source>
      <translation>没有由本文献库导出的记录</translation>
    </message>
    <message>
      <source>it belongs to a sync folder</source>
      <translation>它属于同步文件夹</translation>
    </message>
    <message>
      <source>it belongs to another library</source>
      <translation>它属于另一个文献库</translation>
    </message>
    <message>
      <source>it cannot be opened, or its folder is read-only</source>
      <translation>文件无法打开，或所在文件夹为只读</translation>
    </message>
    <message>
      <source>it does not hold a library</source>
      <translation>其中没有文献库</translation>
    </message>
    <message>
      <source>it has more than {limit:,} items</source>
      <translation>其条目超过 {limit:,} 个</translation>
    </message>
    <message>
      <source>it has not been downloaded yet</source>
      <translation>它尚未下载</translation>
    </message>
    <message>
      <source>it holds no keys in a known form</source>
      <translation>其中没有可识别格式的引用键</translation>
    </message>
    <message>
      <source>it holds over {limit}</source>
      <translation>其内容超过 {limit}</translation>
    </message>
    <message>
      <source>it is a folder</source>
      <translation>它是一个文件夹</translation>
    </message>
    <message>
      <source>it is damaged</source>
      <translation>它已损坏</translation>
    </message>
    <message>
      <source>it is from a newer Abstract Reader, so update this one</source>
      <translation>它来自更新版本的 Abstract Reader，请更新本机的版本</translation>
    </message>
    <message>
      <source>it is incomplete or damaged</source>
      <translation>它不完整或已损坏</translation>
    </message>
    <message>
      <source>it is larger than {limit:,} MB</source>
      <translation>它超过 {limit:,} MB</translation>
    </message>
    <message>
      <source>it is missing</source>
      <translation>文件缺失</translation>
    </message>
    <message>
      <source>it is not Zotero’s database</source>
      <translation>它不是 Zotero 的数据库</translation>
    </message>
    <message>
      <source>it is not a database</source>
      <translation>它不是数据库</translation>
    </message>
    <message>
      <source>it is open in another program, which must close it first</source>
      <translation>它正在另一个程序中打开，请先在那里关闭</translation>
    </message>
    <message>
      <source>it is part of the library, and would be lost with it</source>
      <translation>它是文献库的一部分，会随文献库一起丢失</translation>
    </message>
    <message>
      <source>it is past the limits for a picture</source>
      <translation>它超出了图片的上限</translation>
    </message>
    <message>
      <source>it is read-only</source>
      <translation>文件为只读</translation>
    </message>
    <message>
      <source>it keeps being changed by something else</source>
      <translation>索引不断被其他程序修改</translation>
    </message>
    <message>
      <source>it lies inside the copy in {path}</source>
      <translation>它位于“{path}”的副本之内</translation>
    </message>
    <message>
      <source>it was changed or damaged</source>
      <translation>文件被改动或已损坏</translation>
    </message>
    <message>
      <source>it was not written by Abstract Reader</source>
      <translation>它不是 Abstract Reader 写入的</translation>
    </message>
    <message>
      <source>it was replaced during the write</source>
      <translation>它在写入过程中被替换了</translation>
    </message>
    <message>
      <source>its place in the Trash</source>
      <translation>回收站状态</translation>
    </message>
    <message>
      <source>its tables are not those of Zotero 5 or later ({why})</source>
      <translation>其数据表不属于 Zotero 5 或更高版本（{why}）</translation>
    </message>
    <message>
      <source>its tables are not those of a library</source>
      <translation>其中的数据表与文献库的不符</translation>
    </message>
    <message>
      <source>line {line}: {text}</source>
      <translation>第 {line} 行：{text}</translation>
    </message>
    <message>
      <source>line {number:,} is not a valid change</source>
      <translation>第 {number:,} 行不是有效的更改</translation>
    </message>
    <message>
      <source>no note, highlight, star, tag or PDF</source>
      <translation>不涉及笔记、高亮、星标、标签或 PDF</translation>
    </message>
    <message>
      <source>not found in the paper</source>
      <translation>论文中未找到</translation>
    </message>
    <message>
      <source>not in the glossary</source>
      <translation>术语表中没有</translation>
    </message>
    <message>
      <source>not in the glossary, so left out</source>
      <translation>术语表中没有，已略去</translation>
    </message>
    <message>
      <source>or ICML {year}</source>
      <translation>或 ICML {year}</translation>
    </message>
    <message>
      <source>p. {page}</source>
      <translation>第 {page} 页</translation>
    </message>
    <message>
      <source>p. {page} of {total}</source>
      <translation>第 {page}/{total} 页</translation>
    </message>
    <message>
      <source>pandoc prints a \ref only in LaTeX and PDF, and drops it from Word.</source>
      <translation>pandoc 只在 LaTeX 和 PDF 中输出 \ref，在 Word 中会将其略去。</translation>
    </message>
    <message>
      <source>permission was denied</source>
      <translation>没有权限</translation>
    </message>
    <message>
      <source>related papers will follow</source>
      <translation>相关论文稍后显示</translation>
    </message>
    <message>
      <source>the app’s own folder</source>
      <translation>本应用自己的文件夹</translation>
    </message>
    <message>
      <source>the disk is full</source>
      <translation>磁盘已满</translation>
    </message>
    <message>
      <source>the disk is full or failing</source>
      <translation>磁盘已满或出现故障</translation>
    </message>
    <message>
      <source>the file is missing</source>
      <translation>文件不存在</translation>
    </message>
    <message>
      <source>the star</source>
      <translation>星标</translation>
    </message>
    <message>
      <source>the status</source>
      <translation>阅读状态</translation>
    </message>
    <message>
      <source>the tag “{name}”</source>
      <translation>标签“{name}”</translation>
    </message>
    <message>
      <source>there is no such file or folder</source>
      <translation>找不到该文件或文件夹</translation>
    </message>
    <message>
      <source>until you move on</source>
      <translation>离开后不再显示</translation>
    </message>
    <message>
      <source>venue</source>
      <translation>会议或期刊</translation>
    </message>
    <message>
      <source>was changed since it was exported</source>
      <translation>在导出后被修改过</translation>
    </message>
    <message>
      <source>was exported from another library</source>
      <translation>是从另一个文献库导出的</translation>
    </message>
    <message>
      <source>words   a question   "a phrase"   a OR b   -without   author:name   tag:name</source>
      <translation>关键词   一个问题   "短语"   a OR b   -排除词   author:姓名   tag:标签名</translation>
    </message>
    <message>
      <source>year</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>{added:,} added, {updated:,} updated, {unchanged:,} unchanged</source>
      <translation>新增 {added:,} 篇，更新 {updated:,} 篇，{unchanged:,} 篇无变化</translation>
    </message>
    <message>
      <source>{address} answers with a web page or other data, and not as a model server does. Check the address, which usually ends in /v1.</source>
      <translation>{address} 返回的是网页或其他数据，不像模型服务器。请检查地址，它通常以 /v1 结尾。</translation>
    </message>
    <message>
      <source>{address} is not a web address.</source>
      <translation>{address} 不是网址。</translation>
    </message>
    <message>
      <source>{address} redirects to another address. Give that one, if you trust it.</source>
      <translation>{address} 重定向到了另一个地址。如果信任那个地址，请直接填写它。</translation>
    </message>
    <message>
      <source>{address} redirects too many times.</source>
      <translation>{address} 重定向次数过多。</translation>
    </message>
    <message>
      <source>{address} was not found (HTTP {code}).</source>
      <translation>找不到 {address}（HTTP {code}）。</translation>
    </message>
    <message>
      <source>{asked:,} of {total:,} asked</source>
      <translation>已询问 {asked:,} 篇，共 {total:,} 篇</translation>
    </message>
    <message>
      <source>{backups:,} {backups:backup|backups} would lack {count:,} {count:PDF|PDFs}.</source>
      <translation>{backups:,} 个备份将缺少 {count:,} 个 PDF。</translation>
    </message>
    <message>
      <source>{cause} Attach the PDF once you have saved it.</source>
      <translation>{cause}保存 PDF 后请手动添加。</translation>
    </message>
    <message>
      <source>{cause} It asks for a wait of {minutes:,} {minutes:minute|minutes}.</source>
      <translation>{cause}服务器要求等待 {minutes:,} 分钟。</translation>
    </message>
    <message>
      <source>{cause} Its encoding was guessed to be {encoding}.</source>
      <translation>{cause}其编码推测为{encoding}。</translation>
    </message>
    <message>
      <source>{cause} What was saved in it has not come in, and stays in {folder}.</source>
      <translation>{cause}其中保存的内容尚未导入，仍留在 {folder}。</translation>
    </message>
    <message>
      <source>{computers} would join with it, and what you have deleted while syncing would be sent too.</source>
      <translation>{computers} 会随之一同加入，同步期间删除过的内容也会被发送。</translation>
    </message>
    <message>
      <source>{count:,} PDFs</source>
      <translation>{count:,} 个 PDF</translation>
    </message>
    <message>
      <source>{count:,} blog or video {count:link|links}</source>
      <translation>{count:,} 个博客或视频链接</translation>
    </message>
    <message>
      <source>{count:,} closest {count:match|matches}</source>
      <translation>{count:,} 篇最接近的论文</translation>
    </message>
    <message>
      <source>{count:,} exact {count:match|matches}</source>
      <translation>{count:,} 篇精确匹配</translation>
    </message>
    <message>
      <source>{count:,} in the full text</source>
      <translation>全文匹配 {count:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} in your library, and {others:,} {others:other|others}</source>
      <translation>文献库中 {count:,} 篇，另有 {others:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} more are left for the next time.</source>
      <translation>还有 {count:,} 篇留待下次。</translation>
    </message>
    <message>
      <source>{count:,} more made-up citation {count:key was|keys were} taken already.</source>
      <translation>另有 {count:,} 个自动生成的引用键已被占用。</translation>
    </message>
    <message>
      <source>{count:,} new</source>
      <translation>{count:,} 篇新论文</translation>
    </message>
    <message>
      <source>{count:,} new {count:paper|papers} from arXiv.</source>
      <translation>从 arXiv 获取了 {count:,} 篇新论文。</translation>
    </message>
    <message>
      <source>{count:,} of these papers would have to be looked up, and the limit is {limit:,} at a time.</source>
      <translation>其中 {count:,} 篇需要联网查找，而每次最多查找 {limit:,} 篇。</translation>
    </message>
    <message>
      <source>{count:,} of these {count:is|are} in the Trash, and {count:stays|stay} there.</source>
      <translation>其中 {count:,} 篇在回收站中，仍保留在那里。</translation>
    </message>
    <message>
      <source>{count:,} of {total:,} {total:paper|papers}</source>
      <translation>{count:,} 篇论文（共 {total:,} 篇）</translation>
    </message>
    <message>
      <source>{count:,} open {count:PDF|PDFs}</source>
      <translation>已打开 {count:,} 个 PDF</translation>
    </message>
    <message>
      <source>{count:,} other {count:entry|entries}</source>
      <translation>{count:,} 个其他条目</translation>
    </message>
    <message>
      <source>{count:,} papers are in My papers. {known:,} of them {known:was|were} in your library already.</source>
      <translation>{count:,} 篇论文已在“我的论文”中，其中 {known:,} 篇原本就在文献库中。</translation>
    </message>
    <message>
      <source>{count:,} papers have PDFs, and {file} can hold one. Choose one paper, or export to a folder.</source>
      <translation>有 {count:,} 篇论文带 PDF，而 {file} 只能容纳一篇。请只选一篇，或导出到文件夹。</translation>
    </message>
    <message>
      <source>{count:,} related</source>
      <translation>{count:,} 篇相关</translation>
    </message>
    <message>
      <source>{count:,} retracted {count:paper was|papers were} left out.</source>
      <translation>已略去 {count:,} 篇撤稿论文。</translation>
    </message>
    <message>
      <source>{count:,} selected</source>
      <translation>已选 {count:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} selected from the results for “{text}”</source>
      <translation>已在“{text}”的结果中选了 {count:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} stored already</source>
      <translation>{count:,} 个已保存过</translation>
    </message>
    <message>
      <source>{count:,} that {count:lacks|lack} some of your words</source>
      <translation>{count:,} 篇，缺少部分搜索词</translation>
    </message>
    <message>
      <source>{count:,} to go</source>
      <translation>还剩 {count:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} unknown {count:key|keys}</source>
      <translation>{count:,} 个未知引用键</translation>
    </message>
    <message>
      <source>{count:,} with no answer that a quote bears out</source>
      <translation>{count:,} 篇未找到有原文依据的答案</translation>
    </message>
    <message>
      <source>{count:,} {count:PDF belongs|PDFs belong} to no paper here, but an import may yet name {count:it|them}.</source>
      <translation>有 {count:,} 个 PDF 不属于这里的任何论文，但以后的导入可能会用到。</translation>
    </message>
    <message>
      <source>{count:,} {count:PDF has|PDFs have} not arrived.</source>
      <translation>还有 {count:,} 个 PDF 尚未到达。</translation>
    </message>
    <message>
      <source>{count:,} {count:PDF is|PDFs are} missing, though no highlight is lost. Download or attach {count:it|them} again, or copy {count:it|them} into {folder} from another copy of the library.</source>
      <translation>缺少 {count:,} 个 PDF，但高亮没有丢失。请重新下载或添加，或从文献库的其他副本复制到 {folder}。</translation>
    </message>
    <message>
      <source>{count:,} {count:PDF|PDFs}</source>
      <translation>{count:,} 个 PDF</translation>
    </message>
    <message>
      <source>{count:,} {count:PDF|PDFs} in {folder}</source>
      <translation>“{folder}”中的 {count:,} 个 PDF</translation>
    </message>
    <message>
      <source>{count:,} {count:badge|badges}</source>
      <translation>{count:,} 个徽章</translation>
    </message>
    <message>
      <source>{count:,} {count:citation names|citations name} no paper</source>
      <translation>{count:,} 处引用没有对应的论文</translation>
    </message>
    <message>
      <source>{count:,} {count:entry was|entries were} left out as not in the proceedings, such as journals' papers and blog posts.</source>
      <translation>已略去 {count:,} 条不在论文集中的条目，如期刊论文和博客文章。</translation>
    </message>
    <message>
      <source>{count:,} {count:entry|entries}</source>
      <translation>{count:,} 个条目</translation>
    </message>
    <message>
      <source>{count:,} {count:entry|entries}: {ok:,} right, {published:,} since published, {differs:,} different, {unknown:,} unknown</source>
      <translation>{count:,} 个条目：{ok:,} 个无误，{published:,} 个已正式发表，{differs:,} 个有出入，{unknown:,} 个未能核实</translation>
    </message>
    <message>
      <source>{count:,} {count:figure|figures}</source>
      <translation>{count:,} 幅插图</translation>
    </message>
    <message>
      <source>{count:,} {count:file takes|files take} {size}. Highlights outlast their file.</source>
      <translation>{count:,} 个文件，共 {size}。移除文件后，高亮仍会保留。</translation>
    </message>
    <message>
      <source>{count:,} {count:formula has|formulas have} a mistake or an unknown command, and {count:is|are} written as text. The first is {formula}</source>
      <translation>{count:,} 个公式有错误或含未知命令，已按文字写出。第一个是 {formula}</translation>
    </message>
    <message>
      <source>{count:,} {count:highlight|highlights}</source>
      <translation>{count:,} 处高亮</translation>
    </message>
    <message>
      <source>{count:,} {count:highlight|highlights} of “{title}” {count:was|were} made in another file, and {count:is|are} left out.</source>
      <translation>“{title}”有 {count:,} 处高亮是在其他文件中添加的，未写入。</translation>
    </message>
    <message>
      <source>{count:,} {count:is the arXiv version|are arXiv versions}.</source>
      <translation>其中 {count:,} 个是 arXiv 版本。</translation>
    </message>
    <message>
      <source>{count:,} {count:line|lines} of contents</source>
      <translation>{count:,} 行目录</translation>
    </message>
    <message>
      <source>{count:,} {count:mark|marks} not saved</source>
      <translation>{count:,} 个标记未保存</translation>
    </message>
    <message>
      <source>{count:,} {count:match|matches}</source>
      <translation>{count:,} 处</translation>
    </message>
    <message>
      <source>{count:,} {count:note has|notes have} text that you have changed or removed here since. It was not added again, and is among the earlier versions.</source>
      <translation>{count:,} 条笔记含有你后来在此修改或删除过的文字。这些文字未再次添加，可在历史版本中找到。</translation>
    </message>
    <message>
      <source>{count:,} {count:note was|notes were} replaced by a later wording. The old one is among the earlier versions.</source>
      <translation>{count:,} 条笔记已更新为较新的内容，原内容可在历史版本中找到。</translation>
    </message>
    <message>
      <source>{count:,} {count:note|notes}</source>
      <translation>{count:,} 条笔记</translation>
    </message>
    <message>
      <source>{count:,} {count:page|pages}</source>
      <translation>{count:,} 页</translation>
    </message>
    <message>
      <source>{count:,} {count:paper has|papers have} another status here, which was kept.</source>
      <translation>{count:,} 篇论文在本库中的状态不同，已保留本库的状态。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper has|papers have} no PDF.</source>
      <translation>{count:,} 篇论文没有 PDF。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper is|papers are} no longer in the library.</source>
      <translation>{count:,} 篇论文已不在文献库中。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper is|papers are} now in My papers.</source>
      <translation>{count:,} 篇论文已加入“我的论文”。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper is|papers are} only to browse, not in My papers.</source>
      <translation>{count:,} 篇论文仅供浏览，未加入“我的论文”。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper leaves|papers leave} the library, with any notes and marks. A backup is made first.</source>
      <translation>{count:,} 篇论文将连同其笔记和标记一起移出文献库。操作前会先备份。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper needs|papers need} a browser.</source>
      <translation>{count:,} 篇论文需要用浏览器下载。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper now has|papers now have} your citation key in place of a made-up one, which still works.</source>
      <translation>{count:,} 篇论文已改用你的引用键，原先自动生成的引用键仍然有效。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} added again since, and {count:is|are} not added twice.</source>
      <translation>{count:,} 篇论文之后又被添加过，不再重复添加。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} changed on two computers. Both wordings are kept.</source>
      <translation>有 {count:,} 篇论文在两台电脑上都改过，两个版本都已保留。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} deleted on another computer, and so here. The history can undo that.</source>
      <translation>另一台电脑删除了 {count:,} 篇论文，本机也已删除。可以在操作历史中撤销。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} kept, as a note links to {count:it|them}.</source>
      <translation>保留了 {count:,} 篇论文，因为有笔记链接到它们。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} kept, as another computer has added {count:it|them}.</source>
      <translation>保留了 {count:,} 篇论文，因为它们是另一台电脑添加的。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} kept, as another import has {count:it|them} too.</source>
      <translation>保留了 {count:,} 篇论文，因为另一次导入也包含它们。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} kept, as you have marked {count:it|them} since.</source>
      <translation>保留了 {count:,} 篇论文，因为你之后标记过它们。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} removed.</source>
      <translation>已移除 {count:,} 篇论文。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper was|papers were} removed. The library as it was is among the backups.</source>
      <translation>已移除 {count:,} 篇论文。此前的文献库已存入备份。</translation>
    </message>
    <message>
      <source>{count:,} {count:paper|papers}</source>
      <translation>{count:,} 篇论文</translation>
    </message>
    <message>
      <source>{count:,} {count:paper|papers}, best first</source>
      <translation>{count:,} 篇，按匹配程度排序</translation>
    </message>
    <message>
      <source>{count:,} {count:picture has|pictures have} not arrived.</source>
      <translation>还有 {count:,} 张图片未到达。</translation>
    </message>
    <message>
      <source>{count:,} {count:picture is|pictures are} in no note or highlight now, but an undo, a note’s earlier version, a backup or an import may yet name {count:it|them}.</source>
      <translation>有 {count:,} 张图片目前不在任何笔记或高亮中，但撤销、笔记的历史版本、备份或导入仍可能用到。</translation>
    </message>
    <message>
      <source>{count:,} {count:picture is|pictures are} missing or damaged in the library, and {count:is|are} left out.</source>
      <translation>有 {count:,} 张图片在文献库中已丢失或损坏，未导出。</translation>
    </message>
    <message>
      <source>{count:,} {count:picture is|pictures are} missing, though no note or highlight is lost. Copy {count:it|them} into {folder} from another copy of the library.</source>
      <translation>缺少 {count:,} 张图片，但笔记和高亮没有丢失。请从文献库的其他副本复制到 {folder}。</translation>
    </message>
    <message>
      <source>{count:,} {count:problem|problems}</source>
      <translation>{count:,} 个问题</translation>
    </message>
    <message>
      <source>{count:,} {count:reference|references}, {known:,} in your library</source>
      <translation>{count:,} 条参考文献，文献库已有 {known:,} 篇</translation>
    </message>
    <message>
      <source>{count:,} {count:sentence is|sentences are} left out. {cause}</source>
      <translation>有 {count:,} 句未译。{cause}</translation>
    </message>
    <message>
      <source>{count:,} {count:star|stars}</source>
      <translation>{count:,} 个星标</translation>
    </message>
    <message>
      <source>{count:,} {count:tag|tags}</source>
      <translation>{count:,} 个标签</translation>
    </message>
    <message>
      <source>{count:,} {count:thing has|things have} changed again since, and {count:was|were} left alone.</source>
      <translation>有 {count:,} 处之后又被修改过，因此保持不变。</translation>
    </message>
    <message>
      <source>{count:,} {count:tool|tools}</source>
      <translation>{count:,} 个工具</translation>
    </message>
    <message>
      <source>{count:,} {count:word|words}</source>
      <translation>{count:,} 字</translation>
    </message>
    <message>
      <source>{count:This paper is|These are} in My papers already.</source>
      <translation>已经在“我的论文”中了。</translation>
    </message>
    <message>
      <source>{counts} ({count:,} joined within the file)</source>
      <translation>{counts}（文件内合并了 {count:,} 条重复记录）</translation>
    </message>
    <message>
      <source>{counts}, {count:,} {count:problem|problems}</source>
      <translation>{counts}，发现 {count:,} 个问题</translation>
    </message>
    <message>
      <source>{failure} {other} was not tried, because {variable} names a mirror and {other_variable} does not.</source>
      <translation>{failure}未尝试 {other}，因为 {variable} 指定了镜像，而 {other_variable} 未指定。</translation>
    </message>
    <message>
      <source>{failure} {source}: {cause}</source>
      <translation>{failure}{source}：{cause}</translation>
    </message>
    <message>
      <source>{fault} No record can settle that.</source>
      <translation>{fault} 这无法根据记录来修正。</translation>
    </message>
    <message>
      <source>{file} ({size}, saved {time}) {cause}, so it was left as it is.</source>
      <translation>{file}（{size}，保存于 {time}）{cause}，因此未覆盖。</translation>
    </message>
    <message>
      <source>{file} also has {count:,} {count:paper|papers} that the notes cite.</source>
      <translation>{file} 还包含笔记引用的另外 {count:,} 篇论文。</translation>
    </message>
    <message>
      <source>{file} cannot be mended in its encoding. Save it as UTF-8, and check it again.</source>
      <translation>{file} 无法以其编码修正。请将它另存为 UTF-8，再重新核对。</translation>
    </message>
    <message>
      <source>{file} cannot be read as “{encoding}”, which is not a text encoding such as UTF-8, GB18030 or Windows-1252.</source>
      <translation>无法以“{encoding}”读取 {file}：它不是 UTF-8、GB18030、Windows-1252 之类的文本编码。</translation>
    </message>
    <message>
      <source>{file} cannot be read: it is damaged, or needs more than {seconds} seconds or {gigabytes} GB for one page.</source>
      <translation>无法读取 {file}：文件已损坏，或单页需要超过 {seconds} 秒或 {gigabytes} GB 内存。</translation>
    </message>
    <message>
      <source>{file} cannot be read: {cause}.</source>
      <translation>无法读取 {file}：{cause}。</translation>
    </message>
    <message>
      <source>{file} cannot hold a comparison. End it with .md, .csv or .tex.</source>
      <translation>对比表不能保存为 {file}。文件名请以 .md、.csv 或 .tex 结尾。</translation>
    </message>
    <message>
      <source>{file} could not be written: {cause}.</source>
      <translation>无法写入 {file}：{cause}。</translation>
    </message>
    <message>
      <source>{file} does not look like the paper, and was left alone.</source>
      <translation>{file} 看起来不是这篇论文，未添加。</translation>
    </message>
    <message>
      <source>{file} has changed since it was checked, so nothing was written. Check it again.</source>
      <translation>{file} 在核对后已被改动，因此未写入任何内容。请重新核对。</translation>
    </message>
    <message>
      <source>{file} has more than {limit:,} annotations.</source>
      <translation>{file} 的注释超过 {limit:,} 条。</translation>
    </message>
    <message>
      <source>{file} has more than {limit:,} characters of text.</source>
      <translation>{file} 的文字超过 {limit:,} 个字符。</translation>
    </message>
    <message>
      <source>{file} has no BibTeX entries. Check a .bib or a .bbl file.</source>
      <translation>{file} 中没有 BibTeX 条目。请核对 .bib 或 .bbl 文件。</translation>
    </message>
    <message>
      <source>{file} has no column named Title or Abstract. Its first row is: {columns}</source>
      <translation>{file} 中没有名为 Title 或 Abstract 的列。其第一行为：{columns}</translation>
    </message>
    <message>
      <source>{file} has no paper of {year}.</source>
      <translation>{file} 中没有 {year} 年的论文。</translation>
    </message>
    <message>
      <source>{file} has no text, as a scan has none. It can be read, but not searched.</source>
      <translation>{file} 没有文字（如扫描件），可以阅读，但无法搜索。</translation>
    </message>
    <message>
      <source>{file} has no {fields}. These columns were ignored: {columns}</source>
      <translation>{file} 中没有{fields}。已忽略以下各列：{columns}</translation>
    </message>
    <message>
      <source>{file} has {count:,} empty {count:entry|entries}, where no paper was found.</source>
      <translation>{file} 中有 {count:,} 个空条目，即未查到的论文。</translation>
    </message>
    <message>
      <source>{file} has {count:,} entries, and the limit for a check is {limit:,}.</source>
      <translation>{file} 有 {count:,} 个条目，而一次最多核对 {limit:,} 个。</translation>
    </message>
    <message>
      <source>{file} has {count:,} pages, and the limit is {limit:,}.</source>
      <translation>{file} 有 {count:,} 页，上限为 {limit:,} 页。</translation>
    </message>
    <message>
      <source>{file} has {count:,} {count:entry|entries} under another citation key as well, so that your documents still compile.</source>
      <translation>{file} 另以其他引用键写入了 {count:,} 个条目，以便你的文档仍能编译。</translation>
    </message>
    <message>
      <source>{file} holds abstracts without their titles. Import the conference's list of papers first (its name ends in “orals-posters.json”), and then this file.</source>
      <translation>{file} 只有摘要，没有标题。请先导入该会议的论文列表（文件名以“orals-posters.json”结尾），再导入此文件。</translation>
    </message>
    <message>
      <source>{file} holds another library’s notes, so it was left as it is.</source>
      <translation>{file} 含有另一个文献库的笔记，因此未覆盖。</translation>
    </message>
    <message>
      <source>{file} holds more than {limit:,} MB. Split it into smaller files.</source>
      <translation>{file} 的内容超过 {limit:,} MB，请拆分成较小的文件。</translation>
    </message>
    <message>
      <source>{file} holds more than {limit:,} PDFs. Import its folders one by one.</source>
      <translation>{file} 中的 PDF 超过 {limit:,} 个。请逐个导入其子文件夹。</translation>
    </message>
    <message>
      <source>{file} holds no papers.</source>
      <translation>{file} 中没有论文。</translation>
    </message>
    <message>
      <source>{file} holds {count:,} of the search's {total:,} results.</source>
      <translation>该检索共有 {total:,} 条结果，{file} 含其中 {count:,} 条。</translation>
    </message>
    <message>
      <source>{file} includes itself, so it was read only once.</source>
      <translation>{file} 引入了自身，因此只读取一次。</translation>
    </message>
    <message>
      <source>{file} is a LaTeX document. Check the .bib file that it names, or its .bbl.</source>
      <translation>{file} 是 LaTeX 文档。请核对它引用的 .bib 文件，或它的 .bbl 文件。</translation>
    </message>
    <message>
      <source>{file} is a PDF. Check the paper’s .bib or .bbl file.</source>
      <translation>{file} 是 PDF。请核对这篇论文的 .bib 或 .bbl 文件。</translation>
    </message>
    <message>
      <source>{file} is a damaged Excel workbook.</source>
      <translation>Excel 工作簿 {file} 已损坏。</translation>
    </message>
    <message>
      <source>{file} is a folder without PDFs. Choose the files in it.</source>
      <translation>文件夹 {file} 中没有 PDF。请选择其中的文件。</translation>
    </message>
    <message>
      <source>{file} is a folder. Choose the files in it.</source>
      <translation>{file} 是文件夹，请选择其中的文件。</translation>
    </message>
    <message>
      <source>{file} is a folder. Name a file in it.</source>
      <translation>{file} 是文件夹，请指定其中的文件名。</translation>
    </message>
    <message>
      <source>{file} is a gzip file that is cut off or damaged.</source>
      <translation>gzip 文件 {file} 不完整或已损坏。</translation>
    </message>
    <message>
      <source>{file} is a workbook or archive that is cut off or damaged.</source>
      <translation>工作簿或压缩包 {file} 不完整或已损坏。</translation>
    </message>
    <message>
      <source>{file} is already typeset. Only a .bib can be mended.</source>
      <translation>{file} 已经排好版，只有 .bib 文件可以修正。</translation>
    </message>
    <message>
      <source>{file} is being saved. Try again.</source>
      <translation>{file} 正在保存，请重试。</translation>
    </message>
    <message>
      <source>{file} is current.</source>
      <translation>{file} 已是最新。</translation>
    </message>
    <message>
      <source>{file} is damaged, and cannot be read as a PDF.</source>
      <translation>{file} 已损坏，无法作为 PDF 读取。</translation>
    </message>
    <message>
      <source>{file} is damaged: it is cut off before its end.</source>
      <translation>{file} 已损坏：文件不完整。</translation>
    </message>
    <message>
      <source>{file} is empty.</source>
      <translation>{file} 是空的。</translation>
    </message>
    <message>
      <source>{file} is in the same folder, and was read too.</source>
      <translation>{file} 在同一文件夹中，已一并读取。</translation>
    </message>
    <message>
      <source>{file} is in {format} format, which cannot be imported. Save or export the papers as BibTeX, RIS, CSV or xlsx.</source>
      <translation>{file} 是 {format} 格式，无法导入。请将论文另存或导出为 BibTeX、RIS、CSV 或 xlsx。</translation>
    </message>
    <message>
      <source>{file} is kept current for “{name}”.</source>
      <translation>{file} 正在随“{name}”自动更新。</translation>
    </message>
    <message>
      <source>{file} is kept current while this window is open.</source>
      <translation>此窗口打开期间，{file} 会自动更新。</translation>
    </message>
    <message>
      <source>{file} is larger than {limit:,} MB, the limit for a PDF.</source>
      <translation>{file} 超过了 PDF 的上限 {limit:,} MB。</translation>
    </message>
    <message>
      <source>{file} is locked to its publisher’s own reading program.</source>
      <translation>{file} 只能用出版商自己的阅读器打开。</translation>
    </message>
    <message>
      <source>{file} is longer than any list: over {limit:,} characters. Split it.</source>
      <translation>{file} 超过 {limit:,} 个字符，对列表来说太长。请将其拆分。</translation>
    </message>
    <message>
      <source>{file} is not a LaTeX or Markdown document.</source>
      <translation>{file} 不是 LaTeX 或 Markdown 文档。</translation>
    </message>
    <message>
      <source>{file} is not a PDF.</source>
      <translation>{file} 不是 PDF。</translation>
    </message>
    <message>
      <source>{file} is not a list of CSL references.</source>
      <translation>{file} 不是 CSL 参考文献列表。</translation>
    </message>
    <message>
      <source>{file} is not a list of papers. These can be imported: BibTeX, RIS, CSV, xlsx, JSON, JSON Lines, MEDLINE, EndNote (tagged and XML), RefWorks, Web of Science, NoteExpress, CNKI E-Study, arXiv Atom, .bbl, lists of references, Markdown lists, and pages of abstracts.</source>
      <translation>{file} 不是论文列表。可以导入：BibTeX、RIS、CSV、xlsx、JSON、JSON Lines、MEDLINE、EndNote（标记格式和 XML）、RefWorks、Web of Science、NoteExpress、知网研学（E-Study）、arXiv Atom、.bbl、参考文献列表、Markdown 列表和摘要页面。</translation>
    </message>
    <message>
      <source>{file} is not a text file or a spreadsheet, or it is damaged. If it is text, name its encoding.</source>
      <translation>{file} 不是文本文件或电子表格，或者已损坏。如果它是文本，请指定其编码。</translation>
    </message>
    <message>
      <source>{file} is not a text file, or it is damaged.</source>
      <translation>{file} 不是文本文件，或已损坏。</translation>
    </message>
    <message>
      <source>{file} is not an arXiv feed.</source>
      <translation>{file} 不是 arXiv 订阅源。</translation>
    </message>
    <message>
      <source>{file} is not an ordinary file, and is never replaced.</source>
      <translation>{file} 不是普通文件，不会被替换。</translation>
    </message>
    <message>
      <source>{file} is not an ordinary file.</source>
      <translation>{file} 不是普通文件。</translation>
    </message>
    <message>
      <source>{file} is protected by a password.</source>
      <translation>{file} 受密码保护。</translation>
    </message>
    <message>
      <source>{file} is protected. The reader asks for its password, and its text is not searched.</source>
      <translation>{file} 受密码保护。阅读时会询问密码，其全文不参与搜索。</translation>
    </message>
    <message>
      <source>{file} is the file that is checked, and that is only ever read. Give the mended file another name.</source>
      <translation>{file} 正是被核对的文件，它只会被读取。请给修正后的文件另起一个名字。</translation>
    </message>
    <message>
      <source>{file} is too damaged to write a copy of it.</source>
      <translation>{file} 损坏严重，无法写出副本。</translation>
    </message>
    <message>
      <source>{file} lacks abstracts. The conference's site has them in a second file, whose name ends in “abstracts.json”: import that too.</source>
      <translation>{file} 缺少摘要。会议网站把摘要放在另一个文件里，文件名以“abstracts.json”结尾，请一并导入。</translation>
    </message>
    <message>
      <source>{file} needs a look.</source>
      <translation>请检查 {file}。</translation>
    </message>
    <message>
      <source>{file} no longer has these entries, which the draft does not cite: {keys}</source>
      <translation>{file} 不再包含草稿未引用的这些条目：{keys}</translation>
    </message>
    <message>
      <source>{file} still holds marks from an earlier export.</source>
      <translation>{file} 仍含有先前导出的标记。</translation>
    </message>
    <message>
      <source>{file} unpacks to far more than any real list of its size.</source>
      <translation>{file} 解压后的体积远超同等大小的正常论文列表。</translation>
    </message>
    <message>
      <source>{file} unpacks to far more than any real workbook of its size.</source>
      <translation>{file} 解压后的体积远超同等大小的正常工作簿。</translation>
    </message>
    <message>
      <source>{file} was brought up to date.</source>
      <translation>已更新 {file}。</translation>
    </message>
    <message>
      <source>{file} was changed by hand, so it was left as it is. These entries are not as the library has them: {keys}. Import it, or move them to another .bib file.</source>
      <translation>{file} 被手动修改过，因此保持原样。这些条目与文献库中的不同：{keys}。请导入该文件，或把它们移到另一个 .bib 文件。</translation>
    </message>
    <message>
      <source>{file} was changed in the folder, so it was left as it is.</source>
      <translation>文件夹中的 {file} 已被修改过，因此未覆盖。</translation>
    </message>
    <message>
      <source>{file} was left out, as it fits {count} papers called “{title}”. Merge those, or attach it to one of them.</source>
      <translation>{file} 与 {count} 篇题为“{title}”的论文都相符，未导入。请合并这些论文，或把它添加到其中一篇。</translation>
    </message>
    <message>
      <source>{file} was not added. {cause}</source>
      <translation>未添加 {file}。{cause}</translation>
    </message>
    <message>
      <source>{file} was not read, as a document may have {limit:,} files.</source>
      <translation>未读取 {file}，因为一个文档最多可有 {limit:,} 个文件。</translation>
    </message>
    <message>
      <source>{file} was not read, as a document may hold {limit:,} MB with its inputs.</source>
      <translation>未读取 {file}，因为一个文档连同它引入的文件最多 {limit:,} MB。</translation>
    </message>
    <message>
      <source>{file} was not read, as a document’s bibliographies may hold {limit:,} MB.</source>
      <translation>未读取 {file}，因为一个文档的参考文献文件合计最多 {limit:,} MB。</translation>
    </message>
    <message>
      <source>{file} was not read, as inputs may be {limit} deep.</source>
      <translation>未读取 {file}，因为引入最多可嵌套 {limit} 层。</translation>
    </message>
    <message>
      <source>{file} was not written. Name a .bib file, as a document is only ever read.</source>
      <translation>未写入 {file}。请指定一个 .bib 文件，文档只会被读取。</translation>
    </message>
    <message>
      <source>{file}, line {line}: A byte is not valid UTF-8, though the rest of the file is.</source>
      <translation>{file} 第 {line} 行：有一个字节不是有效的 UTF-8，文件其余部分则是。</translation>
    </message>
    <message>
      <source>{file}, line {line}: The byte {byte} is not valid {encoding}.</source>
      <translation>{file} 第 {line} 行：字节 {byte} 不符合 {encoding} 编码。</translation>
    </message>
    <message>
      <source>{file}, line {line}: {cause}</source>
      <translation>{file} 第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>{file}: {cause}</source>
      <translation>{file}：{cause}</translation>
    </message>
    <message>
      <source>{file}: {count:,} more {count:record was|records were} skipped.</source>
      <translation>{file}：另有 {count:,} 条记录被跳过。</translation>
    </message>
    <message>
      <source>{first}
{second}</source>
      <translation>{first}
{second}</translation>
    </message>
    <message>
      <source>{first} ({count:,} more)</source>
      <translation>{first}（另有 {count:,} 条）</translation>
    </message>
    <message>
      <source>{first} or {second}</source>
      <translation>{first}、{second}</translation>
    </message>
    <message>
      <source>{first} {second}</source>
      <translation>{first}{second}</translation>
    </message>
    <message>
      <source>{first}, {second}</source>
      <translation>{first}、{second}</translation>
    </message>
    <message>
      <source>{folder} could not keep a record of {file}: {cause}. Exporting to that file again will need your consent.</source>
      <translation>无法在“{folder}”中记录 {file}：{cause}。再次导出到该文件时需要你确认。</translation>
    </message>
    <message>
      <source>{folder} has no zotero.sqlite. Zotero names the right folder in Settings &gt; Advanced, as its data directory.</source>
      <translation>“{folder}”中没有 zotero.sqlite。可在 Zotero 的“设置 &gt; 高级”中查看数据存储位置。</translation>
    </message>
    <message>
      <source>{folder} is part of the library. Choose a folder that your computers share.</source>
      <translation>“{folder}”属于文献库本身。请选择各台电脑共用的文件夹。</translation>
    </message>
    <message>
      <source>{folder} seems to be the place of a disk that is not mounted. Nothing was written there.</source>
      <translation>“{folder}”似乎是某个未挂载磁盘的挂载点。没有向那里写入任何内容。</translation>
    </message>
    <message>
      <source>{host} answered with HTTP {code}.</source>
      <translation>{host} 返回了 HTTP {code}。</translation>
    </message>
    <message>
      <source>{host} answered with an error: {said}</source>
      <translation>{host} 返回了错误：{said}</translation>
    </message>
    <message>
      <source>{host} asks for a key.</source>
      <translation>{host} 需要密钥。</translation>
    </message>
    <message>
      <source>{host} asks for fewer requests (HTTP 406). Try again later.</source>
      <translation>{host} 要求减少请求（HTTP 406）。请稍后再试。</translation>
    </message>
    <message>
      <source>{host} could not be reached ({cause}). Check your internet connection.</source>
      <translation>无法连接 {host}（{cause}）。请检查网络连接。</translation>
    </message>
    <message>
      <source>{host} could not be reached through the proxy {proxy} ({cause}). Check your proxy settings.</source>
      <translation>无法通过代理 {proxy} 连接 {host}（{cause}）。请检查代理设置。</translation>
    </message>
    <message>
      <source>{host} did not accept the key.</source>
      <translation>{host} 不接受这个密钥。</translation>
    </message>
    <message>
      <source>{host} did not state the volume's length, so it cannot be confirmed that these are all of its papers.</source>
      <translation>{host} 未提供论文集的文件大小，因此无法确认论文是否齐全。</translation>
    </message>
    <message>
      <source>{host} ended the connection without a proper reply.</source>
      <translation>{host} 未正常响应就断开了连接。</translation>
    </message>
    <message>
      <source>{host} had not finished after {seconds:g} seconds.</source>
      <translation>{host} 在 {seconds:g} 秒后仍未完成。</translation>
    </message>
    <message>
      <source>{host} has no model yet. Load one there.</source>
      <translation>{host} 还没有模型，请先在那里加载一个。</translation>
    </message>
    <message>
      <source>{host} has several models. Set {variable} to one of them: {names}</source>
      <translation>{host} 有多个模型。请把 {variable} 设为其中之一：{names}</translation>
    </message>
    <message>
      <source>{host} is busy or out of order (HTTP {code}). Try again later.</source>
      <translation>{host} 繁忙或出现故障（HTTP {code}）。请稍后重试。</translation>
    </message>
    <message>
      <source>{host} is not this computer. It will be sent the titles, abstracts and passages that you translate or ask about, those of the next two papers while translation is on, the glossary’s terms in them, and your questions. Your notes, tags, comments and drafts are never sent.</source>
      <translation>{host} 不是本机。将发送给它的有：你要翻译或提问的标题、摘要和段落，翻译开启时后两篇论文的标题和摘要，其中出现的术语表词条，以及你的问题。你的笔记、标签、批注和草稿绝不会发送。</translation>
    </message>
    <message>
      <source>{host} lets only a browser through.</source>
      <translation>{host} 只允许浏览器访问。</translation>
    </message>
    <message>
      <source>{host} redirects to {target}, which is not a web address.</source>
      <translation>{host} 重定向到了 {target}，但这不是有效的网址。</translation>
    </message>
    <message>
      <source>{host} refused access (HTTP {code}).</source>
      <translation>{host} 拒绝访问（HTTP {code}）。</translation>
    </message>
    <message>
      <source>{host} sent a web page in place of the PDF. It may ask you to log in.</source>
      <translation>{host} 发来的是网页而不是 PDF，可能需要登录。</translation>
    </message>
    <message>
      <source>{host} sent a web page in place of the papers. If your network has a login page, log in with a browser and try again.</source>
      <translation>{host} 返回的是网页，而不是论文。如果你的网络需要登录，请先在浏览器中登录再重试。</translation>
    </message>
    <message>
      <source>{host} sent a web page in place of the paper’s details. It may be a check for robots, or your network’s login page.</source>
      <translation>{host} 返回的是网页，而不是论文信息。这可能是人机验证，或你所在网络的登录页。</translation>
    </message>
    <message>
      <source>{host} sent an empty reply.</source>
      <translation>{host} 返回了空响应。</translation>
    </message>
    <message>
      <source>{host} sent nothing for {seconds:g} seconds. It may be busy, or loading a model.</source>
      <translation>{host} 已有 {seconds:g} 秒没有发来内容。它可能很忙，或正在加载模型。</translation>
    </message>
    <message>
      <source>{host} sent only {count:,} of the list's {total:,} entries.</source>
      <translation>列表共有 {total:,} 条，{host} 只发来了 {count:,} 条。</translation>
    </message>
    <message>
      <source>{host} sent something else in place of the PDF.</source>
      <translation>{host} 发来的不是 PDF。</translation>
    </message>
    <message>
      <source>{host} sent something else in place of the papers.</source>
      <translation>{host} 返回的内容不是论文。</translation>
    </message>
    <message>
      <source>{host} sent something else in place of the paper’s details.</source>
      <translation>{host} 返回的不是论文信息。</translation>
    </message>
    <message>
      <source>{keys} shows the keys  ·  {palette} finds a command</source>
      <translation>{keys} 查看快捷键  ·  {palette} 查找命令</translation>
    </message>
    <message>
      <source>{key} (“{title}”)</source>
      <translation>{key}（“{title}”）</translation>
    </message>
    <message>
      <source>{key} accepts the first</source>
      <translation>按 {key} 接受第一条</translation>
    </message>
    <message>
      <source>{key} again takes the next. The arrows move it, and with Shift resize it.</source>
      <translation>再按 {key} 选择下一个。方向键移动，加 Shift 调整大小。</translation>
    </message>
    <message>
      <source>{key} goes back.</source>
      <translation>按 {key} 返回。</translation>
    </message>
    <message>
      <source>{key} leaves focus mode.</source>
      <translation>按 {key} 退出专注模式。</translation>
    </message>
    <message>
      <source>{key} was mended, but its {fields} may be of the venue that it named before.</source>
      <translation>{key} 已修正，但其 {fields} 可能仍属于原先写的会议或期刊。</translation>
    </message>
    <message>
      <source>{key} was taken from “{action}”.</source>
      <translation>{key} 已不再用于“{action}”。</translation>
    </message>
    <message>
      <source>{key}, line {line}</source>
      <translation>{key}，第 {line} 行</translation>
    </message>
    <message>
      <source>{kind} ({count:,}): {names}</source>
      <translation>{kind}（{count:,}）：{names}</translation>
    </message>
    <message>
      <source>{names} and {count:,} more</source>
      <translation>{names} 及另外 {count:,} 个</translation>
    </message>
    <message>
      <source>{name} (record)</source>
      <translation>{name}（论文信息）</translation>
    </message>
    <message>
      <source>{name}, of paper {id}, “{title}”</source>
      <translation>{name}（论文 {id}，“{title}”）</translation>
    </message>
    <message>
      <source>{name}, of paper {id}, “{title}”: {cause}.</source>
      <translation>论文 {id}“{title}”的 {name}：{cause}。</translation>
    </message>
    <message>
      <source>{name}: {summary}</source>
      <translation>{name}：{summary}</translation>
    </message>
    <message>
      <source>{new:,} new, {known:,} in your library</source>
      <translation>{new:,} 篇新论文，{known:,} 篇已在文献库中</translation>
    </message>
    <message>
      <source>{notice} It lacks {count:,} more of those asked for.</source>
      <translation>{notice}另有 {count:,} 篇也未找到。</translation>
    </message>
    <message>
      <source>{number:,} of {count:,}</source>
      <translation>{number:,} / {count:,}</translation>
    </message>
    <message>
      <source>{path} belongs to {owner}, and no export is ever written there.</source>
      <translation>“{path}”属于{owner}，不能导出到这里。</translation>
    </message>
    <message>
      <source>{path} holds a copy of another library, which was left as it is. Restore that one, or choose another folder for this one.</source>
      <translation>“{path}”中是另一个文献库的副本，未作改动。请恢复该副本，或为此文献库选择其他文件夹。</translation>
    </message>
    <message>
      <source>{path} holds a library already.</source>
      <translation>“{path}”中已有文献库。</translation>
    </message>
    <message>
      <source>{path} holds no complete copy.</source>
      <translation>“{path}”中没有完整副本。</translation>
    </message>
    <message>
      <source>{path} holds no complete copy. Name the folder of one, or a backup’s file.</source>
      <translation>“{path}”中没有完整副本。请指定完整副本的文件夹或备份文件。</translation>
    </message>
    <message>
      <source>{path} holds no library.</source>
      <translation>“{path}”中没有文献库。</translation>
    </message>
    <message>
      <source>{path} holds other files, but no library.</source>
      <translation>“{path}”中有其他文件，但没有文献库。</translation>
    </message>
    <message>
      <source>{path} holds the copy of a library that this one syncs with, which was left as it is. Each has its own history, so choose another folder for this one.</source>
      <translation>“{path}”中是与本文献库同步的另一个文献库的副本，未作改动。每个文献库有各自的操作历史，请为本文献库另选一个文件夹。</translation>
    </message>
    <message>
      <source>{path} is a complete copy, which is not for working in. Restore it instead.</source>
      <translation>“{path}”是完整副本，不能直接在其中工作。请从它恢复。</translation>
    </message>
    <message>
      <source>{path} is damaged, so an earlier one was restored.</source>
      <translation>“{path}”已损坏，因此恢复的是较早的一份。</translation>
    </message>
    <message>
      <source>{path} is damaged: {cause}.</source>
      <translation>“{path}”已损坏：{cause}。</translation>
    </message>
    <message>
      <source>{path} is empty, as it is when its disk is not connected, so nothing was written. Connect the disk, or make a new folder for the copy.</source>
      <translation>“{path}”是空的，像是磁盘未连接，因此没有写入任何内容。请连接磁盘，或为副本新建一个文件夹。</translation>
    </message>
    <message>
      <source>{path} is incomplete, and is read once it is whole.</source>
      <translation>“{path}”还不完整，完整后会自动读取。</translation>
    </message>
    <message>
      <source>{path} is out of reach, so nothing was written. Check the name, and that its disk is connected.</source>
      <translation>无法访问 {path}，因此没有写入任何内容。请检查名称，并确认磁盘已连接。</translation>
    </message>
    <message>
      <source>{path} was left out: {cause}.</source>
      <translation>已跳过 {path}：{cause}。</translation>
    </message>
    <message>
      <source>{path} was written by a newer Abstract Reader (format {found}; this one reads up to {known}). It was left untouched. Update the app to open it.</source>
      <translation>“{path}”由较新版本的 Abstract Reader 写入（格式版本为 {found}，当前程序最高支持 {known}）。文件未作改动，请更新程序后再打开。</translation>
    </message>
    <message>
      <source>{percent}% finished</source>
      <translation>已读完 {percent}%</translation>
    </message>
    <message>
      <source>{percent}% read</source>
      <translation>已读 {percent}%</translation>
    </message>
    <message>
      <source>{problem} The file is in another encoding, or it is cut off or damaged.</source>
      <translation>{problem}该文件使用了其他编码，或者不完整、已损坏。</translation>
    </message>
    <message>
      <source>{problem} What you typed is kept, and is saved as soon as it can be.</source>
      <translation>{problem}输入的内容已保留，问题解决后会自动保存。</translation>
    </message>
    <message>
      <source>{problem} Your marks are kept, and are saved as soon as they can be.</source>
      <translation>{problem}你的标记仍在，一旦可以写入就会保存。</translation>
    </message>
    <message>
      <source>{problem} Your notes and marks are kept, and are saved once it is found.</source>
      <translation>{problem}你的笔记和标记仍在，找到文献库后就会保存。</translation>
    </message>
    <message>
      <source>{problem} {advice}</source>
      <translation>{problem}{advice}</translation>
    </message>
    <message>
      <source>{sentence} {more}</source>
      <translation>{sentence}{more}</translation>
    </message>
    <message>
      <source>{source} may have only a part of {title}.</source>
      <translation>{source} 可能只收录了 {title} 的一部分。</translation>
    </message>
    <message>
      <source>{source} may have only a part of {title}: its list is dated {date}.</source>
      <translation>{source} 可能只收录了 {title} 的一部分：其列表的日期是 {date}。</translation>
    </message>
    <message>
      <source>{source} mixes rejected papers into {venue} {year} without saying which, so all are filed as “Submitted to {venue}”. Downloading the year from the conference's own list marks those that were accepted.</source>
      <translation>{source} 的 {venue} {year} 混有被拒论文且未加区分，因此全部记为“Submitted to {venue}”。从会议官网的列表下载这一年后，会标出其中被录用的论文。</translation>
    </message>
    <message>
      <source>{source}: {cause}</source>
      <translation>{source}：{cause}</translation>
    </message>
    <message>
      <source>{stars} {stars:star|stars} in the last {count}</source>
      <translation>最近 {count} 篇中有 {stars} 篇加了星标</translation>
    </message>
    <message>
      <source>{step}. {key} undoes it.</source>
      <translation>{step}。按 {key} 可撤销。</translation>
    </message>
    <message>
      <source>{step}: {count:,} {count:paper|papers}. {key} undoes it.</source>
      <translation>{step}：{count:,} 篇论文。按 {key} 可撤销。</translation>
    </message>
    <message>
      <source>{step}: “{title}”. {key} undoes it.</source>
      <translation>{step}：“{title}”。按 {key} 可撤销。</translation>
    </message>
    <message>
      <source>{text} (translated by {model})</source>
      <translation>{text}（由 {model} 翻译）</translation>
    </message>
    <message>
      <source>{title} came from {fallback}, because {source} failed: {cause}</source>
      <translation>{title} 已改从 {fallback} 下载，因为 {source} 下载失败：{cause}</translation>
    </message>
    <message>
      <source>{title} could not be downloaded from {source}. {cause}</source>
      <translation>无法从 {source} 下载 {title}。{cause}</translation>
    </message>
    <message>
      <source>{title} could not be downloaded.</source>
      <translation>无法下载 {title}。</translation>
    </message>
    <message>
      <source>{total:,} papers match, and arXiv gives only the first {count:,}. Narrow the search for the rest.</source>
      <translation>共有 {total:,} 篇论文匹配，但 arXiv 只提供前 {count:,} 篇。请缩小搜索范围以获取其余论文。</translation>
    </message>
    <message>
      <source>{translate} translates an abstract or a selection. {ask} asks about a paper.</source>
      <translation>按 {translate} 翻译摘要或所选内容，按 {ask} 就论文提问。</translation>
    </message>
    <message>
      <source>{variable} is not a web address. It should look like {example}</source>
      <translation>{variable} 不是有效的网址，应形如 {example}</translation>
    </message>
    <message>
      <source>{variable} names the server, so it cannot be changed here.</source>
      <translation>服务器由 {variable} 指定，无法在这里更改。</translation>
    </message>
    <message>
      <source>{venue} gives out no DOI like {doi}.</source>
      <translation>{venue} 不会分配 {doi} 这样的 DOI。</translation>
    </message>
    <message>
      <source>{venue} {year} is not in the catalogue, which has {venue} {years}.</source>
      <translation>收录列表中没有 {venue} {year}。{venue} 已收录的年份：{years}。</translation>
    </message>
    <message>
      <source>{verdict} So {count:is its|are its} {count:,} {count:PDF|PDFs}.</source>
      <translation>{verdict}其 {count:,} 个 PDF 也完好。</translation>
    </message>
    <message>
      <source>{year} is not a year from 1000 to 2999.</source>
      <translation>{year} 不是 1000 至 2999 之间的年份。</translation>
    </message>
    <message>
      <source>“{activity}” stops if the window closes now.</source>
      <translation>现在关闭窗口，“{activity}”就会中止。</translation>
    </message>
    <message>
      <source>“{colour}” is not a highlight’s colour. Use {colours}.</source>
      <translation>“{colour}”不是高亮的颜色。请使用 {colours}。</translation>
    </message>
    <message>
      <source>“{doi}” is not a DOI.</source>
      <translation>“{doi}”不是 DOI。</translation>
    </message>
    <message>
      <source>“{key}” cannot be a citation key, so “{title}” has “{given}”.</source>
      <translation>“{key}”不能用作引用键，因此“{title}”使用“{given}”。</translation>
    </message>
    <message>
      <source>“{key}” cannot be a citation key. Start with a letter or digit, and leave out spaces and {signs}</source>
      <translation>“{key}”不能用作引用键。请以文字或数字开头，且不要包含空格和 {signs}</translation>
    </message>
    <message>
      <source>“{key}” is also cited as “{other}”, and bibtex accepts only one spelling.</source>
      <translation>“{key}”还被写作“{other}”，而 bibtex 只接受一种写法。</translation>
    </message>
    <message>
      <source>“{key}” is in the Trash, but its entry is written.</source>
      <translation>“{key}”在回收站中，但仍写入了它的条目。</translation>
    </message>
    <message>
      <source>“{key}” is “{held}” in {file}, but “{title}” in this library. The file’s entry was kept. Take it out of the file to have the library’s.</source>
      <translation>“{key}”在 {file} 中是“{held}”，在此文献库中却是“{title}”。已保留文件中的条目。如要改用文献库中的，请从文件中删去该条目。</translation>
    </message>
    <message>
      <source>“{key}” is “{title}”, but you may mean your own {own}. Cite that key, or star the first paper if you mean it.</source>
      <translation>“{key}”是“{title}”，但你指的可能是自己的 {own}。请改用那个引用键；若确实指前者，请给它加星标。</translation>
    </message>
    <message>
      <source>“{key}” is “{title}”.</source>
      <translation>“{key}”是“{title}”。</translation>
    </message>
    <message>
      <source>“{key}” is “{title}”. See that you meant it: {count:,} other {count:paper|papers} would have had that key.</source>
      <translation>“{key}”是“{title}”。请确认没有引错：另有 {count:,} 篇论文本来也会用这个引用键。</translation>
    </message>
    <message>
      <source>“{key}” once named a paper on another computer.</source>
      <translation>“{key}”曾用于另一台电脑上的一篇论文。</translation>
    </message>
    <message>
      <source>“{key}” once named “{former}”, and documents may still cite that by it.</source>
      <translation>“{key}”曾用于“{former}”，可能仍有文档用它引用那篇论文。</translation>
    </message>
    <message>
      <source>“{line}” is no field. Write one on each line, such as: address = {{Oslo}}</source>
      <translation>“{line}”不是字段。请每行写一个，例如：address = {{Oslo}}</translation>
    </message>
    <message>
      <source>“{name}” as the title, and its note</source>
      <translation>以“{name}”为标题，并附上其笔记</translation>
    </message>
    <message>
      <source>“{name}” cannot be a field’s name, which is one word in Latin letters.</source>
      <translation>“{name}”不能用作字段名。字段名应是一个由拉丁字母组成的词。</translation>
    </message>
    <message>
      <source>“{name}” cannot be merged into a tag inside it.</source>
      <translation>不能把“{name}”合并到它的子标签中。</translation>
    </message>
    <message>
      <source>“{name}” cannot be the type of an entry.</source>
      <translation>“{name}”不能用作条目类型。</translation>
    </message>
    <message>
      <source>“{name}” has a box of its own. Take it out here, and change it there.</source>
      <translation>“{name}”有单独的输入框，请在此删去，再到那里修改。</translation>
    </message>
    <message>
      <source>“{name}” looks private, and this entry goes to whoever gets your .bib file. Keep it in your note.</source>
      <translation>“{name}”像是私人信息，而拿到你的 .bib 文件的人都能看到此条目。请把它写在笔记里。</translation>
    </message>
    <message>
      <source>“{name}” was not refreshed in full. {cause}</source>
      <translation>“{name}”未能完整刷新。{cause}</translation>
    </message>
    <message>
      <source>“{opening}” is never closed.</source>
      <translation>“{opening}”没有闭合。</translation>
    </message>
    <message>
      <source>“{stage}” is not a stage. Use to-read, reading or finished.</source>
      <translation>“{stage}”不是阅读阶段。请用 to-read、reading 或 finished。</translation>
    </message>
    <message>
      <source>“{status}” is not a status. Use unread, read or dismissed.</source>
      <translation>“{status}”不是有效的状态。请使用 unread、read 或 dismissed。</translation>
    </message>
    <message>
      <source>“{step}” is undone already.</source>
      <translation>“{step}”已经撤销过了。</translation>
    </message>
    <message>
      <source>“{text}” could not be read as a reference.</source>
      <translation>“{text}”无法识别为参考文献。</translation>
    </message>
    <message>
      <source>“{text}” has no title. Paste it into “Add papers” to look it up.</source>
      <translation>“{text}”没有标题。把它粘贴到“添加论文”中即可查询。</translation>
    </message>
    <message>
      <source>“{text}” is not a category. List only categories, such as cs.LG, stat.ML, and follow anything else by itself.</source>
      <translation>“{text}”不是分类。请只列出分类（如 cs.LG, stat.ML），其他内容请单独关注。</translation>
    </message>
    <message>
      <source>“{text}” is not an abstract.</source>
      <translation>“{text}”不是摘要。</translation>
    </message>
    <message>
      <source>“{text}” is not an arXiv id or the address of a paper on arXiv. An id looks like 1706.03762 or hep-th/9711200.</source>
      <translation>“{text}”不是 arXiv 编号或 arXiv 论文链接。编号形如 1706.03762 或 hep-th/9711200。</translation>
    </message>
    <message>
      <source>“{text}” is not one DOI or arXiv id, so nothing was added.</source>
      <translation>“{text}”不是单个 DOI 或 arXiv 编号，因此没有添加任何内容。</translation>
    </message>
    <message>
      <source>“{text}”: {cause}</source>
      <translation>“{text}”：{cause}</translation>
    </message>
    <message>
      <source>“{title}” is back in the library, as you saved its PDF in another program.</source>
      <translation>你在其他程序中保存了“{title}”的 PDF，因此它已回到文献库。</translation>
    </message>
    <message>
      <source>“{title}” is cited as {keys}, so it will be listed more than once.</source>
      <translation>“{title}”以 {keys} 被引用，因此会在参考文献中重复出现。</translation>
    </message>
    <message>
      <source>“{title}” needs a browser, at {address}. {cause}</source>
      <translation>“{title}”需要用浏览器下载：{address}。{cause}</translation>
    </message>
    <message>
      <source>“{title}” now has the citation key “{new}”, as on your other computer. “{old}” still names it.</source>
      <translation>“{title}”的引用键已改为“{new}”，与另一台电脑一致。“{old}”仍然有效。</translation>
    </message>
    <message>
      <source>“{title}” was deleted on one computer and marked on another, so it stays.</source>
      <translation>“{title}”在一台电脑上被删除，却在另一台上加了标记，因此予以保留。</translation>
    </message>
    <message>
      <source>“{title}” was here twice, and is now one paper.</source>
      <translation>“{title}”原有两条记录，现已合并。</translation>
    </message>
    <message>
      <source>“{title}” was left as it is: on arXiv, its id {id} is that of “{other}”.</source>
      <translation>“{title}”未作改动：在 arXiv 上，它的编号 {id} 属于“{other}”。</translation>
    </message>
    <message>
      <source>“{title}” was not completed. {cause}</source>
      <translation>“{title}”未能补全。{cause}</translation>
    </message>
    <message>
      <source>“{venue}” is not in the catalogue, which has {venues}.</source>
      <translation>收录列表中没有“{venue}”。已收录：{venues}。</translation>
    </message>
    <message>
      <source>… and {count:,} more</source>
      <translation>……另有 {count:,} 条</translation>
    </message>
    <message>
      <source>↓ goes through its quotes</source>
      <translation>按 ↓ 逐条查看原文</translation>
    </message>
    <message>
      <source>简体中文</source>
      <translation>简体中文</translation>
    </message>
  </context>
</TS>
