"""The English words and word forms that the other readers share."""
