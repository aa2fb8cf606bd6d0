"""What every hosted provider shares: connections, framing, faults and limits."""
