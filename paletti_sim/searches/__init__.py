"""The searches. Each plays until it has found something, and stores that as its findings."""
