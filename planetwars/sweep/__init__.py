"""The tick that keeps the site moving."""
