"""The first reader: the answer that a reply marks as such, read strictly."""
