"""How good the forecasts have been: finished events replayed, scored, and set beside other people's forecasts."""
