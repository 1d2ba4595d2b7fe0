import freeDriving from './examples/free-driving.py?raw';
import maze from './examples/maze.py?raw';
import parking from './examples/parking.py?raw';
import roadFollowing from './examples/road-following.py?raw';

/** The scripts that come with the arena. */
export const EXAMPLES = { 'free-driving': freeDriving, parking, 'road-following': roadFollowing, maze };
