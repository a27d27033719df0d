"""Ships for credits: what a clan can still buy when all is built and researched."""
