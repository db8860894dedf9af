-- Run once, as the database is first made. The server's role is no superuser.
\set password `cat /run/secrets/server_database_password`
CREATE ROLE fairsweep LOGIN PASSWORD :'password';
CREATE DATABASE fairsweep OWNER fairsweep ENCODING 'UTF8' TEMPLATE template0;
