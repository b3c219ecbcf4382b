"""Opening and writing layouts: presets, files and share codes."""
