"""Card emojis and shareable pictures, drawn with Pillow and safe to call from any thread."""
