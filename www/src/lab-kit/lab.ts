// The contract is the element's, since `<hit-lab>` takes labs. A lab imports it from here, with the rest of the kit.
export type * from '../element/lab-contract.js';
