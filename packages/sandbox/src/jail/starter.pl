# The first process of a jail that starts a program again and again. starter.ts says why, and is the other end of its pipes.
# It loads no module, since the program may have changed the files that Perl would look for.
my ($prctl, $filter, $folder, @command) = @ARGV;
$filter = pack "H*", $filter;
my ($SET_DUMPABLE, $SET_SECCOMP, $FILTER_MODE, $WAIT_FOR_STOPS, $STOPPED) = (4, 22, 2, 2, 0x7f);

sub prctl { syscall($prctl + 0, @_) == 0 or die "prctl: $!" }

sub become_program {
  # The other ends stay open until `exec`, which gives Hilltop time to open its own through /proc.
  pipe(my $input, my $to_input) && pipe(my $from_output, my $output) && pipe(my $from_errors, my $errors) or die "pipe: $!";
  open(my $hilltop, ">&", STDOUT) && open(STDIN, "<&", $input) && open(STDOUT, ">&", $output) && open(STDERR, ">&", $errors)
    or die "dup: $!";
  prctl $SET_DUMPABLE, 1;
  prctl $SET_SECCOMP, $FILTER_MODE, pack "S x![P] P", length($filter) / 8, $filter;
  syswrite $hilltop, "ready\n";
  # The seed is read byte by byte, since what follows its line is the program's.
  my ($seed, $byte);
  $seed .= $byte while sysread(STDIN, $byte, 1) && $byte ne "\n";
  $ENV{HILLTOP_SEED} = $seed;
  chdir $folder and exec { $command[0] } @command, @_;
  exit 127;
}

# A program that has a /proc could otherwise write to this process's memory.
prctl $SET_DUMPABLE, 0;
# Process 1 is deaf to these, and its programs must be too, or a server that is shutting down would look like their crash.
$SIG{$_} = "IGNORE" for qw(HUP INT TERM);
syswrite STDOUT, "ready\n";
while (my $line = <STDIN>) {
  my $pid = fork // die "fork: $!";
  become_program map { pack "H*", $_ } $line =~ /(\w*),/g unless $pid;
  # A program that stayed stopped would look like a fault of the machine.
  kill "CONT", $pid while waitpid($pid, $WAIT_FOR_STOPS) > 0 && (${^CHILD_ERROR_NATIVE} & 0xff) == $STOPPED;
  syswrite STDOUT, ($? & 127 ? 128 + ($? & 127) : $? >> 8) . "\n";
}
