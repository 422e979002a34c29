from actions where {{ chosen() }}
