"""How someone becomes a member: joining, asking, invitations and claiming a seat."""
