import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;

/** Sends each ship to the nearest planet with room, and then after the enemy. System.err is your log. */
public class MyBot {
  static final int[] SWERVES = {0, 20, -20, 40, -40, 60, -60, 90, -90};

  /** A planet, or with a radius of 0 a ship or a point. */
  record Body(int id, double x, double y, double radius) {
    double gapTo(Body other) {
      return Math.hypot(x - other.x, y - other.y) - other.radius;
    }
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    int me = Integer.parseInt(input.nextLine());
    input.nextLine(); // The map's width and height.
    input.nextLine(); // The first state, which turn 1 repeats.
    System.out.println("Starter");
    while (input.hasNextLine()) System.out.println(commandsFor(me, new Scanner(input.nextLine())));
  }

  static String commandsFor(int me, Scanner state) {
    List<Body> flyers = new ArrayList<>(), enemies = new ArrayList<>();
    List<Body> open = new ArrayList<>(), obstacles = new ArrayList<>();
    for (int players = state.nextInt(); players > 0; players--) {
      int owner = state.nextInt();
      for (int ships = state.nextInt(); ships > 0; ships--) {
        double[] row = read(state, 10); // id x y health vx vy status planet progress cooldown
        Body ship = new Body((int) row[0], row[1], row[2], 0);
        (owner == me ? obstacles : enemies).add(ship);
        if (owner == me && row[6] == 0) flyers.add(ship);
      }
    }
    for (int planets = state.nextInt(); planets > 0; planets--) {
      double[] row = read(state, 11); // id x y health radius spots stored resources owned owner shipCount
      read(state, (int) row[10]);
      Body planet = new Body((int) row[0], row[1], row[2], row[4]);
      obstacles.add(planet);
      if ((row[8] == 0 || row[9] == me) && row[10] < row[5]) open.add(planet);
    }

    List<String> commands = new ArrayList<>();
    for (Body ship : flyers) {
      Body target = Collections.min(open.isEmpty() ? enemies : open, Comparator.comparingDouble(ship::gapTo));
      if (!open.isEmpty() && ship.gapTo(target) <= 4.5) commands.add("d " + ship.id + " " + target.id);
      else commands.add(fly(ship, target, obstacles));
    }
    return String.join(" ", commands);
  }

  /** Stops a little short of the target. The path becomes an obstacle, since friends that touch both die. */
  static String fly(Body ship, Body target, List<Body> obstacles) {
    int thrust = Math.max(0, Math.min(7, (int) (ship.gapTo(target) - 2)));
    long straight = Math.round(Math.toDegrees(Math.atan2(target.y - ship.y, target.x - ship.x)));
    List<Body> near = obstacles.stream().filter(other -> other != ship && ship.gapTo(other) < 9).toList();
    for (int swerve : SWERVES) {
      int angle = Math.floorMod(straight + swerve, 360);
      double dx = Math.cos(Math.toRadians(angle)), dy = Math.sin(Math.toRadians(angle));
      List<Body> path = new ArrayList<>();
      for (int step = 1; step <= thrust; step++) path.add(new Body(-1, ship.x + step * dx, ship.y + step * dy, 0));
      if (path.stream().anyMatch(point -> near.stream().anyMatch(other -> point.gapTo(other) < 1.5))) continue;
      obstacles.addAll(path);
      return "t " + ship.id + " " + thrust + " " + angle;
    }
    return "t " + ship.id + " 0 0";
  }

  static double[] read(Scanner state, int count) {
    double[] numbers = new double[count];
    for (int index = 0; index < count; index++) numbers[index] = Double.parseDouble(state.next());
    return numbers;
  }
}
