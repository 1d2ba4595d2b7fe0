import freeDriving from './examples/free-driving.py?raw';
import maze from './examples/maze.py?raw';
import parking from './examples/parking.py?raw';
import roadFollowing from './examples/road-following.py?raw';

/** The levels that come with the arena. */
export const EXAMPLES = {
  'free-driving': { title: 'Free driving', source: freeDriving },
  parking: { title: 'Parking', source: parking },
  'road-following': { title: 'Follow the road', source: roadFollowing },
  maze: { title: 'Maze', source: maze },
} as const;
