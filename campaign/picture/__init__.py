"""The map as a picture. `png.map_png` is the way in; the painting modules need no running Django."""
