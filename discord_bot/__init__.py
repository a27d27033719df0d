"""The `/pw` commands and the buttons that Discord sends to the site. They call the same services as pages do."""
