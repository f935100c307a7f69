package io.fabricbench.emulator.topology;

/** How a packet's path is picked from the equally short ones. */
public enum Routing {
    /** By destination. */
    STATIC,
    /** One hashed path for each connection. */
    ECMP,
    /** A random path for each packet. */
    SPRAY,
    /** By load, at each switch. */
    ADAPTIVE
}
