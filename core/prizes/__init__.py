"""Who wins which of the prizes that an organiser offers."""
