"""What every front end says, as plain data. Nothing here changes the study, or reads anything that is hidden."""
