# Run `make`, and play or submit the file `bot`. Any compiler that links statically for Linux will do.
bot: bot.c
	$(CC) -O2 -static -o bot bot.c
