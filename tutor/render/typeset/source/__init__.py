"""Reading an author's markdown: where its formulas are, what it defines, and its tokens. Nothing here lays out text."""
