# Search

search.title: 搜索
search.settings: 引擎与同义词
search.placeholder: 搜索问题
search.results: "“%s”的搜索结果"
search.count: 共 %d 条结果
search.count_at_limit: 10,000+ 条结果
search.corrected: 已显示“%s”的搜索结果。
search.verbatim: 仍然搜索“%s”
search.filters: 已选条件
search.add_filter: 筛选
search.remove_filter: 移除
search.hint: 输入几个关键词或一整句话，中英文都可以，也可以直接粘贴报错信息。
search.help: 搜索技巧
search.sort: 结果排序
search.indexing: 搜索索引正在重建，结果可能不全。
search.engine: 搜索引擎：%s
search.synonyms: 同义词
search.synonyms_hint: 每行一组，用逗号分隔，如“k8s, kubernetes”。保存后立即生效。

search_order.relevance: 最相关
search_order.newest: 最新
search_order.score: 得分最高

# The chips for the operators of a query, by kind
search_chip.phrase: 完整包含“%s”
search_chip.excluded_phrase: 不含“%s”
search_chip.tag: 标签：%s
search_chip.excluded_tag: 排除标签：%s
search_chip.user: 作者：%s
search_chip.space: 版块：%s
search_chip.after: "%s 及以后"
search_chip.before: "%s 之前"
search_chip.created: 发布时间：%s
search_chip.sort: 排序：%s
search_chip.period: "%s 至 %s"
search_chip.until: 截至 %s

search_is.accepted: 已采纳回答
search_is.unanswered: 待回答
search_is.question: 问题
search_is.article: 文章

# Each of these follows the operator that it is about.
search_notice.unmatched_phrase: 没有在任何帖子中完整出现，可以去掉引号再试。
search_notice.unmatched_tag: 标签下没有任何帖子。
search_notice.unmatched_exclusion: 没有匹配到帖子，因此没有排除任何结果。
search_notice.unmatched_user: 没有匹配到发过帖的成员。
search_notice.unmatched: 这个条件下没有任何帖子。
search_notice.flag: 已作为命令行参数搜索。如需排除这个词，请输入 -"%s"。
search_notice.phrase_as_text: 没有完全匹配的结果，已拆成关键词搜索。
search_notice.name_as_text: 作为筛选条件会漏掉结果，已按普通关键词搜索。
search_notice.phrase_over_limit: 超出了精确短语的上限，已拆成关键词搜索。
search_notice.exclusion_over_limit: 超出了短语和排除词的上限，已忽略。
search_notice.replaced: 与后面的条件冲突，已忽略。
search_notice.invalid_is: 不是有效的筛选条件，已按普通关键词搜索。可用 is:accepted、is:unanswered、is:question 或 is:article。
search_notice.invalid_sort: 不是有效的排序方式，已按普通关键词搜索。可用 sort:newest 或 sort:score。
search_notice.invalid_date: 的日期无效，已按普通关键词搜索。日期请写成 2025-06 或 2025-06-01。

search_operator.phrase_example: "“连接池超时”"
search_operator.user_example: user:用户名
search_operator.code: 搜索代码，符号和标识符的一部分也能搜到
search_operator.flag: 搜索命令及其参数
search_operator.pinyin: 用拼音搜索中文标题
search_operator.phrase: 必须包含这段完整的话
search_operator.exclude: 排除含有这个词或这段话的内容
search_operator.tag: 带有这个标签
search_operator.user: 该成员发布的内容（用户名或昵称）
search_operator.space: 该版块中的内容（版块网址的最后一段）
search_operator.unanswered: 还没有回答
search_operator.accepted: 已有采纳的回答
search_operator.kind: 只看问题，或只看文章
search_operator.dates: 在某个日期之后或之前提出
search_operator.period: 在某年、某月或某天提出

similar.title: 这些问题也许已经有答案
similar.accepted: 已解决
similar.answers: "%d 个回答"
