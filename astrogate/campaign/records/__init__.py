"""Everything that a campaign stores. Each record says where it is found and when it is due."""
