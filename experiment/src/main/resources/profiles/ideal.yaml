description: Only a wire. Hosts, buses, adapters and MPI cost no time and no bytes, and no window limits a sender.
