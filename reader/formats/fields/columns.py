"""The names under which tables and JSON give each field, without case or punctuation."""

# For each field, the most trusted name comes first.
NAMES = {
    "title": "title documenttitle articletitle papertitle primarytitle itemtitle papername name "
    "标题 论文标题 题目 论文题目 题名 篇名 title题名 標題",
    "authors": "authorfullnames authors author speakersauthors authornames authorlist creators "
    "作者 author作者",
    "abstract": "abstract abstractnote paperabstract abstracts summary 摘要 论文摘要 summary摘要",
    "venue": "venue conference 会议",
    "container": "container containertitle venuename publicationtitle sourcetitle "
    "journalbook journal booktitle "
    "journalname secondarytitle publication proceedingstitle conferencename 期刊 来源 文献来源 "
    "source文献来源",
    "year": "year publicationyear pubyear date publicationdate published 年份 年 发表年份 year年 "
    "发表时间 日期",
    "keywords": "keywords authorkeywords keyword automatictags indexkeywords ieeeterms meshterms "
    "关键词 关键字 keyword关键词",
    "area": "primaryarea topic",
    "rejection": "decision status",
    "url": "url venueurl site virtualsiteurl paperurl articleurl link html 链接 网址 url网址",
    "pdf_url": "pdfurl pdf pdflink paperpdfurl",
    "code_url": "codeurl code github software 代码",
    "doi": "doi doilink",
    "arxiv_id": "arxivid arxiv",
    "openreview_id": "openreviewid openreviewurl openreview paperurl",
    "presentation": "presentation decision eventtype status type",
    "kind": "kind itemtype documenttype venuetype type",
    "volume": "volume 卷",
    "issue": "issue number 期",
    "pages": "pages page 页码",
    "pubmed_id": "pmid",
    "first_page": "pagestart startpage",
    "last_page": "pageend endpage",
    "publisher": "publisher 出版社",
    "citation_key": "citationkey bibtexkey citekey",
    "provisional_title": "provisionaltitle",
    "provisional_abstract": "provisionalabstract",
    "edited": "edited",
    "identifiers": "identifiers",
    "starred": "starred star 收藏",
    "stage": "stage",
    "tag_notes": "tagnotes",
    "status": "status",
    "trashed": "trashed",
    "tags": "tags manualtags tag 标签",
    "note": "note notes 笔记 备注",
    "highlights": "highlights",
}
# Columns that any table might have. Each counts only beside one of the columns listed for it.
VAGUE = {
    "name": ("abstract", "authors", "speakersauthors", "virtualsiteurl", "doi"),
    "summary": ("title", "authors"),
    "displayname": ("publicationyear", "publicationdate", "doi"),
    "contributors": ("plink", "longdbname"),
    "subjects": ("title", "articletitle"),
}
# The columns of OpenAlex, EBSCO, Cochrane, Springer, Covidence, ASReview, Web of Science, Embase,
# RefWorks, Lens, CNKI and Wanfang. They come after those above, and hold only text.
DATABASE_NAMES = {
    "title": "displayname titleprimary 文献标题 文章标题 论文名称 中文标题",
    # OpenAlex's raw name is as printed. Its display name is a guess, and may be someone else's.
    "authors": "authorshipsrawauthorname authorshipsauthordisplayname firstauthors authorsprimary "
    "contributors groupauthors bookauthors 论文作者 作者姓名 全部作者 firstduty第一责任人 第一作者",
    "editors": "editors editor bookeditors 编者 主编",
    "abstract": "notesabstract originalabstract 中文摘要 文摘",
    "container": "journaltitle primarylocationsourcedisplayname primarylocationdisplayname "
    "primarylocationrawsourcename hostvenuedisplayname periodicalfull titlesecondary "
    "conferencetitle bookseriestitle alternatetitle3 alternatetitle1 alternatetitle2 "
    "periodicalabbrev journalabbreviation abbreviatedsourcetitle "
    "source刊名 刊名 期刊名称 期刊名 来源期刊 来源出版物 母体文献 会议名称 学位授予单位 授予单位",
    "year": "publishedyear yearpublished datepublished dateofpublication publisheddate pubdate "
    "coverdate earlyaccessdate pubtime发表时间 pubtime出版日期 出版年 出版年份 年度 发表日期 "
    "出版日期 出版时间 学位年度 会议时间",
    "keywords": "keywordsdisplayname meshdescriptorname subjects subjectterms keywordsplus "
    "fieldsofstudy emtreemedicalindextermsmajorfocus emtreedrugindextermsmajorfocus "
    "emtreemedicalindexterms emtreedrugindexterms "
    "中文关键词 作者关键词",
    "area": "primarytopicdisplayname primarytopic",
    "url": "primarylocationlandingpageurl hostvenueurl landingpageurl plink permalink externalurl "
    "urls sourceurls links fulltextlink embaselink link链接 原文链接 全文链接",
    "pdf_url": "primarylocationpdfurl bestoalocationpdfurl",
    "doi": "itemdoi doidoi idsdoi doiurl",
    "kind": "contenttype doctype doctypes publicationtype pubtype referencetype typeofreference "
    "srcdatabase来源库 文献类型 资源类型",
    "volume": "journalvolume bibliovolume volumenumber volume卷 roll卷 卷号",
    "issue": "journalissue biblioissue issuenumber period期 期号",
    "pages": "pagecount页码 page页码 起止页码",
    "first_page": "firstpage bibliofirstpage beginningpage 起始页",
    "last_page": "lastpage bibliolastpage endingpage otherpages 结束页",
    "article_number": "articlenumber artno",
    "isbn": "isbn",
    "edition": "edition 版次",
    "chapter": "chapternumber",
    "pubmed_id": "pubmedid idspmid medlinepmid",
    "publisher": "primarylocationsourcehostorganizationname hostvenuepublisher bookpublisher "
    "publishername 出版单位 出版者",
    "note": "personalnotes asreviewnote",
}
