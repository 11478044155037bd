# Doxygen 1.9 cannot link to a Markdown heading. Link to its page instead, or within a page drop the link.
s/\.md#[a-z0-9-]+\)/.md)/g
s/\[([^]]*)\]\(#[a-z0-9-]+\)/\1/g
