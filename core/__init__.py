"""All of Kibitz's chess and arithmetic. Nothing here imports the user interface."""
