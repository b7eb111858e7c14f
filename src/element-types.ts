// The types of each entry that only defines a tag: the tag names, and what extensions can bring.
import './classes.js';
