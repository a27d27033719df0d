"""What the campaign shows on other apps' pages. Each function gives one panel its context."""
