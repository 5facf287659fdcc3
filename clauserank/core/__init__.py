"""What every stage needs: errors, files, tables and the settings base."""
