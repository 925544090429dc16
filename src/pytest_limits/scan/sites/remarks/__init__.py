"""What one file shows of its own sites that `audit` needs: stated amounts, and dead ends."""
