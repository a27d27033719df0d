"""The demo's first five minutes and a live battle, in Firefox and in WebKit."""
