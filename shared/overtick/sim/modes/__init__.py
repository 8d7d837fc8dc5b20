"""Who wins. The referee runs what all modes share, and each mode says only how it differs."""
