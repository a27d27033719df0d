"""What stands between the network and the views: limits, headers, static files and the check of a socket's origin."""
