"""The organiser's admin: the site itself, and the pages that need services of several apps."""
