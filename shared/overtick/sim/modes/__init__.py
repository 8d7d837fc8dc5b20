"""Game modes. `MatchController` runs what all modes share, and each mode says only how it differs."""
