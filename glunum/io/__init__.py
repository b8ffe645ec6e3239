"""Pictures, PDFs, zips, folders and the camera."""
