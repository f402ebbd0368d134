"""PDFs and pictures, which record where their words stand, but not what belongs together."""
