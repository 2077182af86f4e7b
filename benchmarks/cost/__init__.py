"""What hints cost, as ratios taken side by side in one run."""
