from appearances where {{ chosen() }}
