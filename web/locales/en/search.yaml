# Search

search.title: Search
search.settings: Engine and synonyms
search.placeholder: Search questions
search.results: Results for “%s”
search.count: "%d results"
search.count.one: "%d result"
search.count_at_limit: 10,000+ results
search.corrected: Showing results for “%s”.
search.verbatim: Search instead for “%s”
search.filters: Filters
search.add_filter: Narrow by
search.remove_filter: Remove
search.hint: Type a few keywords or a whole question, in Chinese or English, or paste an error message.
search.help: Search tips
search.sort: Sort results by
search.indexing: The search index is being rebuilt, so some results may be missing.
search.engine: "Engine: %s"
search.synonyms: Synonyms
search.synonyms_hint: One group per line, separated by commas, such as “k8s, kubernetes”. Changes apply immediately.

search_order.relevance: Most relevant
search_order.newest: Newest
search_order.score: Highest score

# The chips for the operators of a query, by kind
search_chip.phrase: Exactly “%s”
search_chip.excluded_phrase: Without “%s”
search_chip.tag: Tagged %s
search_chip.excluded_tag: Not tagged %s
search_chip.user: By %s
search_chip.space: In the space %s
search_chip.after: Since %s
search_chip.before: Before %s
search_chip.created: "Posted: %s"
search_chip.sort: "Sort: %s"
search_chip.period: "%s to %s"
search_chip.until: Up to %s

search_is.accepted: Has accepted answer
search_is.unanswered: Unanswered
search_is.question: Questions
search_is.article: Articles

# Each of these follows the operator that it is about.
search_notice.unmatched_phrase: does not appear in any post. Try it without the quotation marks.
search_notice.unmatched_tag: is not a tag on any post.
search_notice.unmatched_exclusion: excludes nothing, because no post has it.
search_notice.unmatched_user: matches no member who has posted.
search_notice.unmatched: matches no posts, even on its own.
search_notice.flag: was searched for as a command-line flag. To exclude the word, type -"%s".
search_notice.phrase_as_text: gave no results as an exact phrase, so its words were searched for separately.
search_notice.name_as_text: would hide the results as a filter, so it was searched for as text.
search_notice.phrase_over_limit: is over the limit on exact phrases, so its words were searched for separately.
search_notice.exclusion_over_limit: is over the limit on phrases and exclusions, so it was ignored.
search_notice.replaced: was ignored, because a later condition replaces it.
search_notice.invalid_is: is not a filter, so it was searched for as text. Try is:accepted, is:unanswered, is:question or is:article.
search_notice.invalid_sort: is not a sort order, so it was searched for as text. Try sort:newest or sort:score.
search_notice.invalid_date: is not a valid date, so it was searched for as text. Write dates like 2025-06 or 2025-06-01.

search_operator.phrase_example: '"connection pool"'
search_operator.user_example: user:"display name"
search_operator.code: code, including symbols and parts of names
search_operator.flag: a command with its flags
search_operator.pinyin: a Chinese title, by its pinyin
search_operator.phrase: these words, in this order
search_operator.exclude: without this word or phrase
search_operator.tag: with this tag
search_operator.user: written by this member (username or display name)
search_operator.space: in this space (the last part of its address)
search_operator.unanswered: with no answer yet
search_operator.accepted: with an accepted answer
search_operator.kind: only questions, or only articles
search_operator.dates: asked on or after a date, or before a date
search_operator.period: asked in a year, month or day

similar.title: This may already be answered
similar.accepted: solved
similar.answers: "answers: %d"
