"""`@name`, `@officers`, `@all` and `#planet` in posts and messages."""
