"""Creating seasons from presets and files, and keeping the demo going."""
