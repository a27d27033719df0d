"""What commands and servers share: setting a site up, locks, child processes and health."""
