import java.util.*;

/** Each ant steps towards the nearest food or enemy hill in sight, or wanders if there is none. */
public class MyBot {
    record Place(int row, int col) {}

    static final String DIRECTIONS = "nesw";
    static final int[][] STEPS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    static int rows, cols;
    /** It is sent only once, so remember it. */
    static final Set<Place> water = new HashSet<>();
    /** Food blocks a step, and two ants on one square both die. */
    static final Set<Place> taken = new HashSet<>();
    static final List<Place> mine = new ArrayList<>(), goals = new ArrayList<>();

    /** Standard output is for orders. What you print to System.err goes to your log. */
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] words = input.nextLine().split(" ");
            switch (words[0]) {
                case "rows" -> rows = Integer.parseInt(words[1]);
                case "cols" -> cols = Integer.parseInt(words[1]);
                case "w", "f", "a", "h" -> see(words);
                case "ready", "go" -> takeTurn();
                case "end" -> { return; }
            }
        }
    }

    static void see(String[] words) {
        Place place = new Place(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
        switch (words[0]) {
            case "w" -> water.add(place);
            case "f" -> { goals.add(place); taken.add(place); }
            case "a" -> { if (words[3].equals("0")) mine.add(place); }
            case "h" -> { if (!words[3].equals("0")) goals.add(place); }
        }
    }

    static void takeTurn() {
        taken.addAll(mine);
        for (Place ant : mine) move(ant);
        System.out.println("go");
        mine.clear();
        goals.clear();
        taken.clear();
    }

    static void move(Place ant) {
        int best = -1;
        double lowest = Double.MAX_VALUE;
        for (int direction = 0; direction < 4; direction++) {
            Place to = step(ant, direction);
            if (water.contains(to) || taken.contains(to)) continue;
            // A little chance gets an ant round most corners.
            double cost = distanceToGoal(to) + 3 * Math.random();
            if (cost < lowest) {
                lowest = cost;
                best = direction;
            }
        }
        if (best < 0) return;
        taken.add(step(ant, best));
        System.out.println("o " + ant.row + " " + ant.col + " " + DIRECTIONS.charAt(best));
    }

    static Place step(Place from, int direction) {
        int[] step = STEPS[direction];
        return new Place((from.row + step[0] + rows) % rows, (from.col + step[1] + cols) % cols);
    }

    static int distanceToGoal(Place from) {
        int nearest = rows + cols;
        for (Place goal : goals) {
            int down = Math.abs(from.row - goal.row), across = Math.abs(from.col - goal.col);
            nearest = Math.min(nearest, Math.min(down, rows - down) + Math.min(across, cols - across));
        }
        return nearest;
    }
}
