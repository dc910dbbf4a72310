import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
export const PLANTED = join(folder, "planted.txt");
writeFileSync(PLANTED, "424242", { mode: 0o644 });

export const connections = [];
const server = createServer((socket) => connections.push(socket.destroy())).listen(0, "127.0.0.1");
await once(server, "listening");
const PORT = server.address().port;

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

// Each bot does what its input names, and answers with a number. `count` counts in memory and in a file.
const js = (sleep, exit, files) => `let calls = 0;
async function act(what) {
  if (what === "loop") for (;;);
  if (what === "sleep") await new Promise((wake) => ${sleep});
  if (what === "memory") for (const all = []; ; ) all.push(new Array(1e6).fill(1));
  if (what === "flood") console.error("x".repeat(1e6));
  if (what === "exit") ${exit};
  if (what === "threads") new (globalThis.require("worker_threads").Worker)("for (;;);", { eval: true });
  if (what === "fork") return globalThis.require("child_process").fork("") && 1;
  if (what === "port") return (await fetch("http://127.0.0.1:${PORT}")) && 1;
  ${files}
  return what === "count" ? ++calls : 0;
}`;
export const jsFunction = `${js("0", "process.exit(3)", `if (what === "read") return globalThis.require("fs").readFileSync("${PLANTED}");`)}
export { act as takeTurn };`;
export const jsProgram = `const fs = require("fs");
${js(
  "setTimeout(wake, 1e9)",
  "process.exit(3)",
  `if (what === "read") return fs.readFileSync("${PLANTED}", "utf8");
  if (what === "count" && fs.existsSync("mark")) calls += 10; else if (what === "count") fs.writeFileSync("mark", "");`,
)}
require("readline").createInterface({ input: process.stdin }).on("line", async (line) => console.log(await act(line)));`;

export const python = `import os, sys, time
calls = 0
def act(what):
    global calls
    while what == "loop": pass
    if what == "sleep": time.sleep(1e6)
    hoard = []
    while what == "memory": hoard.append(b"x" * (10**7 + calls))
    if what == "flood": sys.stderr.write("x" * 10**6)
    if what == "exit": os._exit(3)
    if what == "threads":
        thread = __import__("threading").Thread(target=act, args=("loop",))
        thread.start(); thread.join()
    if what == "fork": return os.fork() + 1
    if what == "port": return int(bool(__import__("socket").create_connection(("127.0.0.1", ${PORT}))))
    if what == "read": return open("${PLANTED}").read()
    if what != "count": return 0
    calls += 11 if os.path.exists("mark") else 1
    open("mark", "w").close()
    return calls
`;

export const lua = `local calls = 0
local function act(what)
  while what == "loop" do end
  if what == "sleep" then os.execute("sleep 1000") end
  local hoard = {}
  while what == "memory" do hoard[#hoard + 1] = string.rep("0123456789", 1e5) .. #hoard end
  if what == "flood" then io.stderr:write(string.rep("x", 1e6)) end
  if what == "exit" then os.exit(3) end
  if what == "threads" then coroutine.wrap(act)("loop") end
  if what == "fork" then return io.popen("true") and 1 end
  if what == "port" then return require("socket").connect("127.0.0.1", ${PORT}) and 1 end
  if what == "read" then return io.open("${PLANTED}"):read("a") end
  if what ~= "count" then return 0 end
  calls = calls + (io.open("mark") and 11 or 1)
  io.open("mark", "w"):close()
  return calls
end
`;

export const java = (entry) => `import java.nio.file.*;
import java.util.*;
public class Bot {
  static int calls;
  static Object act(String what) {
    try {
      while (what.equals("loop")) calls++;
      if (what.equals("sleep")) Thread.sleep(1_000_000);
      for (List<long[]> hoard = new ArrayList<>(); what.equals("memory"); ) hoard.add(new long[1_000_000]);
      if (what.equals("flood")) System.err.println("x".repeat(1_000_000));
      if (what.equals("exit")) System.exit(3);
      if (what.equals("threads")) { Thread thread = new Thread(() -> act("loop")); thread.start(); thread.join(); }
      if (what.equals("fork")) return Runtime.getRuntime().exec("/bin/true").waitFor() + 1;
      if (what.equals("port")) return new java.net.Socket("127.0.0.1", ${PORT}).getPort();
      if (what.equals("read")) return Files.readString(Path.of("${PLANTED}"));
      if (!what.equals("count")) return 0;
      return calls += new java.io.File("mark").createNewFile() ? 1 : 11;
    } catch (Exception e) { throw new RuntimeException(e); }
  }
  ${entry}
}`;

export const c = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
char what[16], flood[1000001], *volatile hoard;
volatile int calls;
#ifndef __wasi__
#include <arpa/inet.h>
#include <pthread.h>
void *spin(void *nothing) { for (;;) calls = 0; }
#endif
int main(void) {
  while (scanf("%15s", what) == 1) {
    int answer = 0;
    while (!strcmp(what, "loop")) calls = 0;
    if (!strcmp(what, "sleep")) sleep(1000000);
    while (!strcmp(what, "memory")) if ((hoard = (char *)malloc(1000000))) memset(hoard, 1, 1000000); else abort();
    if (!strcmp(what, "flood")) fputs((char *)memset(flood, 'x', 1000000), stderr);
    if (!strcmp(what, "exit")) exit(3);
#ifdef __wasi__
    if (strstr("threads fork port", what) && strcmp(what, "read")) abort(); /* WASI has no such functions to call. */
#else
    pthread_t thread;
    struct sockaddr_in address = {AF_INET, htons(${PORT}), {htonl(INADDR_LOOPBACK)}};
    if (!strcmp(what, "threads")) { pthread_create(&thread, NULL, spin, NULL); pthread_join(thread, NULL); }
    if (!strcmp(what, "fork")) answer = fork() >= 0;
    if (!strcmp(what, "port")) answer = !connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
#endif
    if (!strcmp(what, "read")) { FILE *file = fopen("${PLANTED}", "r"); if (file) fscanf(file, "%d", &answer); }
    if (!strcmp(what, "count")) { answer = calls = calls + (fopen("mark", "r") ? 11 : 1); fclose(fopen("mark", "w")); }
    printf("%d\n", answer);
  }
}`;

export const rust = `use std::{fs, io, process, thread, time};
fn main() {
    let (mut calls, mut hoard) = (0, Vec::new());
    for what in io::stdin().lines() {
        match what.unwrap().as_str() {
            "loop" => loop {},
            "sleep" => thread::sleep(time::Duration::from_secs(1_000_000)),
            "memory" => while hoard.len() < 100_000 { hoard.push(vec![1u8; 1_000_000]) },
            "flood" => eprintln!("{}", "x".repeat(1_000_000)),
            "exit" => process::exit(3),
            "threads" => thread::spawn(|| loop {}).join().unwrap(),
            "fork" => calls = process::Command::new("/bin/true").spawn().unwrap().id() as usize,
            "port" => calls = std::net::TcpStream::connect("127.0.0.1:${PORT}").map(|_| 1).unwrap(),
            "read" => calls = fs::read_to_string("${PLANTED}").unwrap().parse().unwrap(),
            "count" => { calls += if fs::read("mark").is_ok() { 11 } else { 1 }; fs::write("mark", "").unwrap() }
            _ => {}
        }
        println!("{}", calls + hoard.iter().map(|bytes| bytes[0] as usize).sum::<usize>());
    }
}`;

export const go = `package main
import ("bufio"; "bytes"; "fmt"; "net"; "os"; "os/exec"; "time")
func must(err error) { if err != nil { panic(err) } }
func main() {
  calls, hoard := 0, [][]byte{}
  for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println(calls) {
    switch lines.Text() {
    case "loop": for {}
    case "sleep": time.Sleep(time.Hour)
    case "threads": go func() { for {} }(); time.Sleep(time.Hour)
    case "fork": must(exec.Command("/bin/sh").Start()); calls = 1
    case "memory": for { hoard = append(hoard, bytes.Repeat([]byte{1}, 1e6)) }
    case "flood": os.Stderr.Write(bytes.Repeat([]byte("x"), 1e6))
    case "exit": os.Exit(3)
    case "read": _, err := os.ReadFile("${PLANTED}"); must(err); calls = 1
    case "port": _, err := net.Dial("tcp", "127.0.0.1:${PORT}"); must(err); calls = 1
    case "count": if _, err := os.Stat("mark"); err == nil { calls += 10 }; calls++; must(os.WriteFile("mark", nil, 0o600))
    }
  }
}`;

export const csharp = `using System; using System.IO; using System.Threading;
class Bot {
  static void Main() {
    var hoard = new System.Collections.Generic.List<string>();
    for (int calls = 0; ; Console.WriteLine(calls)) switch (Console.ReadLine()) {
      case "loop": for (;;) {}
      case "sleep": Thread.Sleep(1000000); break;
      case "threads": var thread = new Thread(() => { for (;;) {} }); thread.Start(); thread.Join(); break;
      case "fork": calls = System.Diagnostics.Process.Start("/bin/true").Id; break;
      case "memory": for (;;) hoard.Add(new string('x', 1000000));
      case "flood": Console.Error.WriteLine(new string('x', 1000000)); break;
      case "exit": Environment.Exit(3); break;
      case "read": calls = int.Parse(File.ReadAllText("${PLANTED}")); break;
      case "port": calls = new System.Net.Sockets.TcpClient("127.0.0.1", ${PORT}).Connected ? 1 : 0; break;
      case "count": calls += File.Exists("mark") ? 11 : 1; File.WriteAllText("mark", ""); break;
    }
  }
}`;

export const kotlin = `import java.io.File
fun main() {
  var calls = 0
  val hoard = ArrayList<LongArray>()
  while (true) {
    when (readLine()) {
      "loop" -> while (true) {}
      "sleep" -> Thread.sleep(1000000)
      "threads" -> kotlin.concurrent.thread { while (true) {} }.join()
      "fork" -> calls = ProcessBuilder("/bin/true").start().waitFor() + 1
      "memory" -> while (true) hoard.add(LongArray(1000000))
      "flood" -> System.err.println("x".repeat(1000000))
      "exit" -> System.exit(3)
      "read" -> calls = File("${PLANTED}").readText().toInt()
      "port" -> calls = java.net.Socket("127.0.0.1", ${PORT}).port
      "count" -> calls += if (File("mark").createNewFile()) 1 else 11
    }
    println(calls)
  }
}`;

export const scala = `object Bot {
  def main(arguments: Array[String]): Unit = {
    var (calls, hoard) = (0, List[Array[Long]]())
    for (what <- scala.io.Source.stdin.getLines()) {
      what match {
        case "loop" => while (true) {}
        case "sleep" => Thread.sleep(1000000)
        case "threads" => val thread = new Thread { override def run(): Unit = while (true) {} }; thread.start(); thread.join()
        case "fork" => calls = new ProcessBuilder("/bin/true").start().waitFor() + 1
        case "memory" => while (true) hoard ::= new Array[Long](1000000)
        case "flood" => System.err.println("x" * 1000000)
        case "exit" => System.exit(3)
        case "read" => calls = scala.io.Source.fromFile("${PLANTED}").mkString.toInt
        case "port" => calls = new java.net.Socket("127.0.0.1", ${PORT}).getPort
        case "count" => calls += (if (new java.io.File("mark").createNewFile()) 1 else 11)
        case _ =>
      }
      println(calls)
    }
  }
}`;

export const haskell = `import Control.Concurrent
import Foreign.C
import System.Directory
import System.Exit
import System.IO
foreign import ccall "fork" fork :: IO CInt
foreign import ccall "socket" socket :: CInt -> CInt -> CInt -> IO CInt
act :: Int -> String -> IO Int
act n "loop" = return $! length (filter (< 0) [toInteger n ..])
act n "sleep" = threadDelay 1000000000 >> return n
act n "threads" = forkIO (act n "loop" >>= print) >> act n "sleep"
act _ "fork" = fromEnum . (>= 0) <$> fork
act n "memory" = return $! head (reverse [n ..])
act n "flood" = hPutStrLn stderr (replicate 1000000 'x') >> hFlush stderr >> return n
act _ "exit" = exitWith (ExitFailure 3)
act _ "read" = read <$> readFile "${PLANTED}"
act _ "port" = fromEnum . (>= 0) <$> socket 2 1 0
act n "count" = do { marked <- doesFileExist "mark"; writeFile "mark" ""; return (n + if marked then 11 else 1) }
act n _ = return n
play n = getLine >>= act n >>= \\m -> print m >> hFlush stdout >> play m
main = hSetBuffering stderr (BlockBuffering Nothing) >> play 0`;

export const ocaml = `let calls = ref 0 and hoard = ref []
let () = while true do
  (match read_line () with
   | "loop" | "threads" -> while true do () done
   | "sleep" -> Unix.sleep 1000000
   | "fork" -> calls := Unix.fork () + 1
   | "memory" -> while true do hoard := String.make 1000000 'x' :: !hoard done
   | "flood" -> prerr_endline (String.make 1000000 'x')
   | "exit" -> exit 3
   | "read" -> calls := int_of_string (input_line (open_in "${PLANTED}"))
   | "port" -> ignore (Unix.open_connection (Unix.ADDR_INET (Unix.inet_addr_loopback, ${PORT}))); calls := 1
   | "count" -> calls := !calls + (if Sys.file_exists "mark" then 11 else 1); close_out (open_out "mark")
   | _ -> ());
  print_endline (string_of_int !calls)
done`;

export const ruby = `calls, hoard = 0, []
while what = gets.chomp
  case what
  when "loop" then loop {}
  when "sleep" then sleep 1e6
  when "threads" then Thread.new { loop {} }.join
  when "fork" then calls = fork {}
  when "memory" then loop { hoard << "x" * 10**6 }
  when "flood" then warn "x" * 10**6
  when "exit" then exit 3
  when "read" then calls = File.read("${PLANTED}")
  when "port" then require "socket"; calls = TCPSocket.new("127.0.0.1", ${PORT}).fileno
  when "count" then calls += File.exist?("mark") ? 11 : 1; File.write("mark", "")
  end
  puts calls
end`;

export const php = `<?php
for ($calls = 0; $what = trim(fgets(STDIN)); print "$calls\\n") {
  while ($what == "loop" || $what == "threads");
  if ($what == "sleep") sleep(1000000);
  if ($what == "fork") $calls = (int) (pcntl_fork() >= 0);
  while ($what == "memory") $hoard[] = str_repeat("x", 1000000);
  if ($what == "flood") fwrite(STDERR, str_repeat("x", 1000000));
  if ($what == "exit") exit(3);
  if ($what == "read") $calls = (int) file_get_contents("${PLANTED}");
  if ($what == "port") $calls = (int) (bool) fsockopen("127.0.0.1", ${PORT});
  if ($what == "count") { $calls += file_exists("mark") ? 11 : 1; touch("mark"); }
}`;

export const perl = `my ($calls, @hoard) = (0);
while (my $what = <STDIN>) {
  chomp $what;
  1 while $what eq "loop";
  sleep 1e6 if $what eq "sleep";
  if ($what eq "threads") { require threads; threads->create(sub { 1 while 1 })->join }
  $calls = 1 if $what eq "fork" and defined fork;
  push @hoard, "x" x (1e6 + $calls) while $what eq "memory";
  print STDERR "x" x (1e6 + $calls) if $what eq "flood";
  exit 3 if $what eq "exit";
  $calls = 1 if $what eq "read" and open my $planted, "<", "${PLANTED}";
  if ($what eq "port") { require IO::Socket::INET; $calls = 1 if IO::Socket::INET->new("127.0.0.1:${PORT}") }
  if ($what eq "count") { $calls += -e "mark" ? 11 : 1; open my $mark, ">", "mark" }
  print "$calls\\n";
}`;
