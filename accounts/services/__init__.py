"""Every change to an account, and the look-ups that other apps use to find one."""
