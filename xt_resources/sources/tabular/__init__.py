"""Reading tables of events, whichever source they are for."""
