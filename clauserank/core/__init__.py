"""What every part needs: errors, files, workers, the Hub and stored formats."""
