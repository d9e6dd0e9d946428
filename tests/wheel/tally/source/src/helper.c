/* It gets the flags for Python, and includes nothing of it. */
int tally_helper(void) { return 1; }
