"""Which engines think alike, by Kirill Kryukov's two measures for KCEC."""
