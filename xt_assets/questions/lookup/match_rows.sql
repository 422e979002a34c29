from matches where {{ chosen() }}
