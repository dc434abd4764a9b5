"""The dashboard and the alert rules. `make monitoring` writes their files for both programs."""
