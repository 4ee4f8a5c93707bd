"""What any markdown file holds: links, headings, front matter, items, labels and suppressions."""
